import { type ReactNode, useState } from "react";
import type { LogEntry } from "../api/types";
import { describe } from "../log/describe";

/** Reads each new roll and turn to screen readers, whichever tab is showing. */
export function Announcer({ newest }: { newest: LogEntry | undefined }): ReactNode {
  const [seqOnArrival] = useState(newest?.seq);
  return (
    <div className="visually-hidden" aria-live="polite">
      {newest && newest.seq !== seqOnArrival && (
        <p key={newest.seq}>
          {describe(newest)}
          {newest.kind === "roll" && `: ${newest.total}`}
        </p>
      )}
    </div>
  );
}
