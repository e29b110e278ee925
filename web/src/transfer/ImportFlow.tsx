import { FileUp } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { VERBATIM } from "../ui/Field";
import { ErrorNote } from "../ui/Form";
import { HoldsWork } from "../ui/unsavedWork";
import { useStable } from "../ui/useStable";
import { FilePicker } from "./FilePicker";
import { UploadProgress } from "./Progress";
import { useFileDrop } from "./useFileDrop";
import { type Destination, type Query, useImport } from "./useImport";

/** How a file is to be read. Choosing again previews it again, and another file starts afresh. */
export interface Choosing {
  choices: Query;
  choose: (choices: Query) => void;
}

interface Props<Report> extends Destination<Report> {
  title: string;
  /** Which files it takes. */
  help: string;
  /** Goes above the place for the file, until one is read. */
  intro?: ReactNode;
  /** One that was chosen already. */
  file?: File;
  paste?: { label: string; example: string };
  show: (report: Report, done: boolean, choosing: Choosing) => ReactNode;
  isImportable?: (report: Report) => boolean;
  /** Takes the place of the button that closes a finished import. */
  next?: (report: Report) => ReactNode;
  onClose: () => void;
}

/** The steps of every import: choose, preview, apply, report. */
export function ImportFlow<Report>(props: Props<Report>): ReactNode {
  const { title, help, intro, file: given, paste, show, isImportable, next, onClose } = props;
  const [text, setText] = useState("");
  const { read, wanted, sending, error, send, choose, startOver } = useImport(props, () => setText(""));
  const picker = useRef<HTMLInputElement>(null);
  const body = useRef<HTMLDivElement>(null);
  const hovering = useFileDrop((file) => void send(file, true));

  const stage = read && (read.done ? "done" : "previewed");
  useEffect(() => {
    // The button that had the focus is gone, and what replaced it should be read out.
    if (stage || error) body.current?.focus();
  }, [stage, error]);

  const look = useStable((file: File) => void send(file, true));
  useEffect(() => given && look(given), [given, look]);

  return (
    <Dialog title={title} wide onClose={onClose}>
      <HoldsWork unsaved={text.trim() !== "" || read?.done === false} />
      <div ref={body} tabIndex={-1} className="stack transfer">
        <ErrorNote>{error}</ErrorNote>
        {sending && (
          <UploadProgress share={sending.share} working={sending.preview ? "Reading it…" : "Importing…"} />
        )}
        {!sending && !read && (
          <>
            {intro}
            <div className="empty drop-zone" data-hovering={hovering}>
              <FileUp />
              <strong>Drop a file here</strong>
              <p>{help}</p>
              <Button data-autofocus={intro ? undefined : true} onClick={() => picker.current?.click()}>
                Choose a file
              </Button>
            </div>
            {paste && (
              <>
                <label className="field">
                  <span>{paste.label}</span>
                  <textarea
                    rows={4}
                    placeholder={paste.example}
                    value={text}
                    onChange={(event) => setText(event.target.value)}
                    {...VERBATIM}
                  />
                </label>
                <div className="actions">
                  <Button
                    tone="primary"
                    disabled={text.trim() === ""}
                    onClick={() => send(new File([text], "Pasted text"), true)}
                  >
                    Preview
                  </Button>
                </div>
              </>
            )}
          </>
        )}
        {!sending && read && (
          <>
            <p className="eyebrow">
              {read.file.name}
              {/* After a lost reply, nobody knows whether it was. */}
              {read.done ? " · done" : !error && " · nothing is imported yet"}
            </p>
            {show(read.report, read.done, {
              choices: wanted ?? read.choices,
              choose: (choices) => void choose(read.file, choices),
            })}
            <div className="form-foot">
              <div className="actions">
                <Button onClick={startOver}>{read.done ? "Import more" : "Back"}</Button>
                {read.done ? (
                  next?.(read.report) || (
                    <Button tone="primary" onClick={onClose}>
                      Done
                    </Button>
                  )
                ) : (
                  <Button
                    tone="primary"
                    disabled={wanted !== null || isImportable?.(read.report) === false}
                    onClick={() => send(read.file, false, read.choices)}
                  >
                    Import
                  </Button>
                )}
              </div>
            </div>
          </>
        )}
      </div>
      <FilePicker ref={picker} onChoose={look} />
    </Dialog>
  );
}
