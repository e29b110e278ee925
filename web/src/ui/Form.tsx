import { CircleAlert } from "lucide-react";
import { Children, type FormEvent, type ReactNode, useRef, useState } from "react";
import { Coded } from "./Coded";

export function ErrorNote({ children }: { children: ReactNode }): ReactNode {
  if (!children) return null;
  return (
    <p className="error-note" role="alert">
      <CircleAlert />
      <span>
        {Children.map(children, (child) => (typeof child === "string" ? <Coded text={child} /> : child))}
      </span>
    </p>
  );
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

interface Props {
  /** Gets the `value` of the button that was pressed. What it throws is shown in the form. */
  onSubmit: (button: string) => Promise<unknown>;
  actions: ReactNode;
  children?: ReactNode;
}

export function Form({ onSubmit, actions, children }: Props): ReactNode {
  const [error, setError] = useState<string | null>(null);
  const [waiting, setWaiting] = useState(false);
  // A ref, because a double Enter can arrive before React renders again.
  const busy = useRef(false);

  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    event.stopPropagation();
    if (busy.current) return;
    busy.current = true;
    setWaiting(true);
    setError(null);
    const { submitter } = event.nativeEvent as SubmitEvent;
    try {
      await onSubmit(submitter instanceof HTMLButtonElement ? submitter.value : "");
    } catch (failure) {
      setError(messageOf(failure));
    } finally {
      busy.current = false;
      setWaiting(false);
    }
  }

  return (
    <form className="stack" aria-busy={waiting} onSubmit={submit}>
      {children}
      <div className="form-foot">
        <ErrorNote>{error}</ErrorNote>
        <div className="actions">{actions}</div>
      </div>
    </form>
  );
}
