import type { ReactNode } from "react";
import { Coded } from "../ui/Coded";
import { counted } from "./counted";

/** More than this would push the buttons out of sight, so they start folded. */
const OPEN_UP_TO = 8;

function bySubject(warnings: string[]): [string, string[]][] {
  const groups = new Map<string, string[]>();
  for (const warning of new Set(warnings)) {
    const [, subject = "", note = warning] = /^(.{1,80}?): (.+)$/s.exec(warning) ?? [];
    groups.set(subject, [...(groups.get(subject) ?? []), note]);
  }
  return [...groups];
}

export function Warnings({ warnings }: { warnings: string[] }): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <details open={warnings.length <= OPEN_UP_TO}>
      <summary>{counted(warnings.length, "note")} on what to check or run by hand</summary>
      <ul className="import-notes">
        {bySubject(warnings).map(([subject, notes]) => (
          <li key={subject}>
            {subject && <strong>{subject}</strong>}
            <div>
              {notes.map((note) => (
                <p key={note}>
                  <Coded text={note} />
                </p>
              ))}
            </div>
          </li>
        ))}
      </ul>
    </details>
  );
}
