import { Trash2 } from "lucide-react";
import { type ReactNode, use } from "react";
import { useTable } from "../table/table";
import { IconButton } from "../ui/Button";
import { capitalised } from "../ui/text";
import { ActionSentence } from "./ActionSentence";
import { type Clause, clausesOf, menuOf, Phrases } from "./clauses";
import { endingClauses, type Save, timeClauses } from "./durationClauses";
import { bonusClauses, type EffectProps, eachTurnClause, harmClauses, rollClauses } from "./effectClauses";
import { type MenuItem, Menus } from "./Menus";
import { ScopeContext } from "./scope";
import { Blank } from "./slots";
import { stateClauses } from "./stateClauses";

function useDeeds(props: EffectProps, isCondition = false): Clause[] {
  const { rules } = useTable().campaign;
  return [
    ...bonusClauses(props, rules),
    eachTurnClause(props),
    ...stateClauses(props, rules, isCondition),
    ...rollClauses(props, rules),
    ...harmClauses(props, rules),
  ];
}

function granting({ effect, change }: EffectProps): MenuItem {
  return {
    label: "Grants an action",
    pick: () => change({ grants: [...(effect.grants ?? []), { name: "", steps: [] }] }),
  };
}

export function Grants({ effect: { grants = [] }, change }: EffectProps): ReactNode {
  return grants.map((action, index) => (
    <div key={index} className="branch">
      <div className="step">
        <div className="sentence">
          It can use{" "}
          <Blank
            label="Granted action"
            placeholder="name"
            value={action.name}
            onChange={(name) => change({ grants: grants.with(index, { ...action, name }) })}
          />
        </div>
        <IconButton
          icon={Trash2}
          label={`Remove granted action ${index + 1}`}
          onClick={() => change({ grants: grants.toSpliced(index, 1) })}
        />
      </div>
      <ActionSentence
        action={action}
        change={(part) => change({ grants: grants.with(index, { ...action, ...part }) })}
      />
    </div>
  ));
}

interface Props extends EffectProps {
  save: Save | undefined;
  /** Those of the step that applies it. */
  ofStep: Clause[];
  more: MenuItem[];
}

export function EffectSentence({ save, ofStep, more, ...props }: Props): ReactNode {
  const { effect, change } = props;
  const { rules } = useTable().campaign;
  const { inSpell } = use(ScopeContext);
  const deeds = [
    ...useDeeds(props),
    clausesOf(effect, change)("Stacks", { stacks: true }, "stacking with itself"),
    ...ofStep,
  ];
  const spans = [
    ...endingClauses(props, save ?? { save: rules.saves[0] ?? "" }, inSpell),
    ...timeClauses(props, rules),
  ];
  const { saveEnds } = effect;
  const worsening = clausesOf(
    saveEnds ?? { save: "" },
    (part) => saveEnds && change({ saveEnds: { ...saveEnds, ...part } }),
  )("Something on each failed save", { fail: [] }, null, Boolean(saveEnds));
  return (
    <div className="sentence">
      <span className="phrase">
        Apply{" "}
        <Blank
          label="Effect name"
          placeholder={rules.conditions.length > 0 ? "condition or name" : "name"}
          suggestions={rules.conditions.map(capitalised)}
          value={effect.name}
          onChange={(name) => change({ name })}
        />
      </span>
      <Phrases clauses={[...deeds, ...spans]} />
      {!spans.some(({ on }) => on) && <span className="phrase">until it is removed</span>}
      <Menus
        menus={[
          menuOf("How long", [...spans, worsening]),
          menuOf("What it does", deeds, [granting(props), ...more]),
        ]}
      />
    </div>
  );
}

/** A trait is an effect with no beginning and no end. */
export function TraitSentence(props: EffectProps): ReactNode {
  const { effect, change } = props;
  const deeds = [...useDeeds(props), clausesOf(effect, change)("Switched by hand", { toggle: true }, null)];
  return (
    <>
      <div className="sentence">
        <span className="phrase">{effect.toggle ? "While it is switched on:" : "Always:"}</span>
        <Phrases clauses={deeds} />
        <Menus menus={[menuOf("What it does", deeds, [granting(props)])]} />
      </div>
      <Grants {...props} />
    </>
  );
}

/** Whatever applies a condition says how long it lasts. */
export function ConditionSentence(props: EffectProps): ReactNode {
  const clause = clausesOf(props.effect, props.change);
  const deeds = [
    ...useDeeds(props, true),
    clause("Stacks", { stacks: true }, "stacking with itself"),
    clause("Beyond the fight", { lasting: true }, "staying on the sheet after a fight"),
  ];
  return (
    <div className="sentence">
      <span className="phrase">
        {deeds.some(({ on }) => on) ? "While it lasts:" : "Only a name, so far."}
      </span>
      <Phrases clauses={deeds} />
      <Menus menus={[menuOf("What it does", deeds)]} />
    </div>
  );
}
