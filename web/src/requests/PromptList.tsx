import { X } from "lucide-react";
import type { ReactNode } from "react";
import type { Combatant, RollRequest } from "../api/types";
import { ModeSwitch } from "../dice/ModeSwitch";
import type { Answered } from "../points/ExtraDieOffer";
import { CheckButton } from "../rulings/CheckButton";
import type { Check } from "../rulings/concentration";
import { useRoller } from "../table/roller";
import { useTable } from "../table/table";
import { IconButton } from "../ui/Button";
import { InitiativePrompt } from "./InitiativePrompt";
import { RequestPrompt } from "./RequestPrompt";
import "./requests.css";

interface Props {
  encounterId: string | undefined;
  requests: RollRequest[];
  awaited: Combatant[];
  checks: Check[];
  onIgnore: (check: Check) => void;
  onAnswered: (answered: Answered) => void;
}

export function PromptList({
  encounterId,
  requests,
  awaited,
  checks,
  onIgnore,
  onAnswered,
}: Props): ReactNode {
  const { campaign, isGm } = useTable();
  const { mode, setMode } = useRoller();
  const offersMode =
    campaign.rules.mechanics.includes("advantage") && !isGm && requests.length + awaited.length > 0;
  return (
    <section className="prompts" aria-label="Rolls asked for">
      {encounterId &&
        awaited.map((one) => <InitiativePrompt key={one.id} encounterId={encounterId} combatant={one} />)}
      {encounterId &&
        checks.map((check) => (
          <div key={check.key} className="prompt check">
            <strong>{check.failed ? "The save failed" : "Keep concentrating"}</strong>
            <CheckButton encounterId={encounterId} check={check} />
            <IconButton icon={X} label="Dismiss this check" onClick={() => onIgnore(check)} />
          </div>
        ))}
      {requests.map((request) => (
        <RequestPrompt key={request.id} request={request} onAnswered={onAnswered} />
      ))}
      {offersMode && <ModeSwitch label="Roll asked for" mode={mode} onChange={setMode} />}
    </section>
  );
}
