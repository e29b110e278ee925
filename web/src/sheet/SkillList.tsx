import { Check, Dices, Pencil, Plus, SlidersHorizontal, Upload } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import type { Character, Mode, Skill } from "../api/types";
import { ModeSwitch } from "../dice/ModeSwitch";
import { ModifierDialog } from "../dice/ModifierDialog";
import { useTable } from "../play/table";
import { IconButton } from "../ui/Button";
import { toastFailure } from "../ui/Toasts";
import { grouped, matching } from "./groups";
import { useSkillRoll } from "./useSkillRoll";

const SkillEditor = lazy(() => import("./SkillEditor"));
const SkillsImport = lazy(() => import("../transfer/SkillsImport"));
const SkillArranger = lazy(() => import("./SkillArranger"));

/** A shorter list is quicker to read than to search. */
const FILTER_FROM = 6;

interface Props {
  character: Character;
  onAdjust: (skill: Skill) => void;
}

export function SkillList({ character, onAdjust }: Props): ReactNode {
  const { rules } = useTable().campaign;
  const rollSkill = useSkillRoll();
  const [filter, setFilter] = useState("");
  const [mode, setMode] = useState<Mode>();
  const [asking, setAsking] = useState<Skill | null>(null);
  const [editing, setEditing] = useState<Skill | "new" | null>(null);
  const [arranging, setArranging] = useState(false);
  const [importing, setImporting] = useState(false);

  const { skills } = character;
  const found = matching(skills, filter);
  const groups = [
    { name: "★ Favourites", skills: found.filter(({ favourite }) => favourite) },
    ...grouped(found.filter(({ favourite }) => !favourite)),
  ].filter((group) => group.skills.length > 0);

  function roll(skill: Skill): void {
    if (rules.asksModifier) {
      setAsking(skill);
    } else {
      rollSkill(skill, { mode }).catch(toastFailure);
      setMode(undefined);
    }
  }

  return (
    <section className="stack tight">
      <div className="skills-head">
        <h3 className="grow">Skills</h3>
        {(skills.length > 0 || arranging) && (
          <IconButton
            icon={arranging ? Check : Pencil}
            label={arranging ? "Done editing skills" : "Edit skills"}
            onClick={() => setArranging(!arranging)}
          />
        )}
        <IconButton icon={Upload} label="Import skills" onClick={() => setImporting(true)} />
        <IconButton icon={Plus} label="Add skill" onClick={() => setEditing("new")} />
      </div>
      {skills.length === 0 && (
        <p className="muted">
          No skills yet. Add one, such as <code>{rules.exampleRoll}</code>, and it rolls with a tap.
        </p>
      )}
      {(skills.length >= FILTER_FROM || filter !== "") && (
        <input
          type="search"
          aria-label="Filter skills"
          placeholder="Filter skills"
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
      )}
      {rules.hasAdvantage && skills.length > 0 && !arranging && (
        <ModeSwitch label="Next skill roll" mode={mode} onChange={setMode} />
      )}
      {skills.length > 0 && found.length === 0 && <p className="muted">No skill matches “{filter}”.</p>}
      <Suspense>
        {arranging && <SkillArranger character={character} filter={filter} onEdit={setEditing} />}
      </Suspense>
      {!arranging &&
        groups.map((group) => (
          <div key={group.name}>
            {groups.length + group.name.length > 1 && (
              <h4 className="eyebrow skill-group">{group.name || "Other"}</h4>
            )}
            <ul>
              {group.skills.map((skill) => (
                <li key={skill.id} className="skill">
                  <button
                    type="button"
                    className="skill-roll"
                    aria-label={`Roll ${skill.name}`}
                    onClick={() => roll(skill)}
                  >
                    <Dices />
                    <span className="grow">{skill.name}</span>
                    <code className="clip">{skill.expression}</code>
                  </button>
                  {!rules.asksModifier && (
                    <IconButton
                      icon={SlidersHorizontal}
                      label={`Adjust ${skill.name} in the dice box`}
                      onClick={() => onAdjust(skill)}
                    />
                  )}
                </li>
              ))}
            </ul>
          </div>
        ))}
      {asking && (
        <ModifierDialog
          skill={asking}
          onRoll={(situationalModifier) => rollSkill(asking, { situationalModifier })}
          onClose={() => setAsking(null)}
        />
      )}
      <Suspense>
        {importing && <SkillsImport characterId={character.id} onClose={() => setImporting(false)} />}
        {editing && (
          <SkillEditor
            character={character}
            skill={editing === "new" ? undefined : editing}
            onClose={() => setEditing(null)}
          />
        )}
      </Suspense>
    </section>
  );
}
