import { Dices, X } from "lucide-react";
import { type FormEvent, type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { api, byId, once } from "../api/client";
import { storeEntries } from "../log/store";
import { DiceOdds } from "../odds/DiceOdds";
import { useTable } from "../play/table";
import { Button } from "../ui/Button";
import { VERBATIM } from "../ui/Field";
import { ErrorNote, messageOf } from "../ui/Form";
import { Segmented } from "../ui/Segmented";
import { Toggle } from "../ui/Toggle";
import { type Failure, Fault } from "./Fault";
import { useRoller } from "./roller";
import { useHistory } from "./useHistory";

const VISIBILITIES = [
  { value: "public", label: "Public", hint: "Everyone sees the roll" },
  { value: "private", label: "Private", hint: "You and the GM see the roll" },
  { value: "blind", label: "Blind", hint: "Only the GM sees the result" },
] as const;

export function DiceBox(): ReactNode {
  const { campaign } = useTable();
  const { visibility, setVisibility, realDice, setRealDice, withFaces, boxedSkill, setBoxedSkill } =
    useRoller();
  const [text, setText] = useState("");
  const [failure, setFailure] = useState<Failure | null>(null);
  const input = useRef<HTMLInputElement>(null);
  const sending = useRef<string | null>(null);
  const history = useHistory(campaign.id);
  const expression = text.trim();

  useEffect(() => {
    if (!boxedSkill) return;
    setText(boxedSkill.expression);
    input.current?.focus();
  }, [boxedSkill]);

  async function roll(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (expression === "") return input.current?.focus();
    if (sending.current === expression) return;
    sending.current = expression;
    setFailure(null);
    try {
      const entry = await withFaces((faces) =>
        once((headers) =>
          api.POST("/api/campaigns/{id}/rolls", {
            ...byId(campaign.id),
            headers,
            body: { expression, visibility, faces, skillId: boxedSkill?.id },
          }),
        ),
      );
      if (!entry) return;
      storeEntries(campaign.id, [entry]);
      history.add(expression);
      setText((current) => (current === text ? "" : current));
      setBoxedSkill(null);
    } catch (error) {
      setFailure({ expression, error });
    } finally {
      sending.current = null;
    }
  }

  function edit(next: string): void {
    setText(next);
    setFailure(null);
  }

  function browse(event: KeyboardEvent): void {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    edit(history.step(event.key === "ArrowUp" ? 1 : -1, text));
  }

  return (
    <form className="dice-box" onSubmit={roll}>
      {boxedSkill && (
        <button
          type="button"
          className="chip"
          aria-label={`Stop adjusting ${boxedSkill.name}`}
          onClick={() => setBoxedSkill(null)}
        >
          <span className="clip">Adjusting {boxedSkill.name}</span>
          <X />
        </button>
      )}
      <div className="row">
        <input
          ref={input}
          aria-label="Dice to roll"
          aria-invalid={failure !== null}
          placeholder={`Try ${campaign.rules.exampleRoll}`}
          autoComplete="off"
          enterKeyHint="go"
          {...VERBATIM}
          value={text}
          onChange={(event) => edit(event.target.value)}
          onKeyDown={browse}
        />
        <Button type="submit" tone="primary" icon={Dices}>
          Roll
        </Button>
      </div>
      {failure && (
        <ErrorNote>
          <Fault {...failure} />
          {messageOf(failure.error)}
        </ErrorNote>
      )}
      <div className="dice-switches">
        <Segmented
          label="Who sees your rolls"
          options={VISIBILITIES}
          value={visibility}
          onChange={setVisibility}
        />
        {setRealDice && <Toggle label="Real dice" checked={realDice} onChange={setRealDice} />}
      </div>
      {expression !== "" && (
        <DiceOdds expression={expression} skillId={boxedSkill?.id} refused={failure !== null} />
      )}
    </form>
  );
}
