import { EyeOff } from "lucide-react";
import { type FormEvent, type ReactNode, useRef, useState } from "react";
import type { Encounter, Side } from "../api/types";
import { useCommands } from "../fight/useCommands";
import { Button, IconButton } from "../ui/Button";
import { ErrorNote, messageOf } from "../ui/Form";
import { optionalNumber } from "../ui/numbers";
import { SideSwitch } from "./SideSwitch";
import "./gm.css";
import "./secrecy.css";

export default function AddCombatant({ encounter }: { encounter: Encounter }): ReactNode {
  const { send } = useCommands(encounter.id);
  const [name, setName] = useState("");
  const [count, setCount] = useState("");
  const [side, setSide] = useState<Side>("foe");
  const [hidden, setHidden] = useState(false);
  const [error, setError] = useState<string | null>(null);
  const input = useRef<HTMLInputElement>(null);
  // Names typed in quick succession must arrive in that order.
  const queue = useRef<Promise<void>>(Promise.resolve());

  async function add(): Promise<void> {
    try {
      await send({ type: "addCombatant", name, side, hidden, count: optionalNumber("How many", count) });
      requestAnimationFrame(() => input.current?.scrollIntoView({ block: "nearest" }));
    } catch (failure) {
      setError(messageOf(failure));
      setName((typed) => typed || name);
    }
  }

  function submit(event: FormEvent): void {
    event.preventDefault();
    input.current?.focus();
    if (name.trim() === "") return;
    setName("");
    setCount("");
    setError(null);
    queue.current = queue.current.then(add);
  }

  return (
    <form className="stack tight" onSubmit={submit}>
      <div className="add-combatant">
        <input
          ref={input}
          aria-label="Combatant name"
          placeholder="Name"
          autoComplete="off"
          // biome-ignore lint/a11y/noAutofocus: typing a name is all there is to do in an empty fight
          autoFocus={encounter.combatants.length === 0}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <Button type="submit">Add</Button>
        <input
          className="add-count"
          aria-label="How many"
          title="How many"
          placeholder="× 1"
          inputMode="numeric"
          autoComplete="off"
          value={count}
          onChange={(event) => setCount(event.target.value)}
        />
        <SideSwitch side={side} onChange={setSide} />
        <IconButton
          icon={EyeOff}
          label="Add hidden from players"
          aria-pressed={hidden}
          onClick={() => setHidden(!hidden)}
        />
      </div>
      <ErrorNote>{error}</ErrorNote>
    </form>
  );
}
