import { X } from "lucide-react";
import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { IconButton } from "./Button";
import { Toasts } from "./Toasts";
import "./dialog.css";

interface Props {
  title: string;
  wide?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** A modal that is open while mounted. It focuses its `data-autofocus` element, or else Close. */
export function Dialog({ title, wide, onClose, children }: Props): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  const pressedOutside = useRef(false);
  const titleId = useId();

  useLayoutEffect(() => {
    const dialog = ref.current;
    const opener = document.activeElement;
    dialog?.showModal();
    const first = dialog?.querySelector<HTMLElement>("[data-autofocus]") ?? dialog?.querySelector("button");
    first?.focus();
    if (first instanceof HTMLInputElement) first.select();
    return () => {
      dialog?.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);

  return (
    <dialog
      ref={ref}
      className={wide ? "dialog wide" : "dialog"}
      aria-labelledby={titleId}
      onCancel={(event) => {
        // React also delivers this from a nested dialog or a dismissed file picker.
        if (event.target === ref.current) onClose();
      }}
      // Both ends of the click must be outside: a dragged text selection starts inside.
      onPointerDown={(event) => {
        pressedOutside.current = event.target === ref.current;
      }}
      onPointerUp={(event) => {
        pressedOutside.current &&= event.target === ref.current;
      }}
      onClickCapture={(event) => {
        if (pressedOutside.current && event.target === ref.current) onClose();
      }}
    >
      <div className="dialog-card">
        <div className="dialog-head">
          <h2 id={titleId}>{title}</h2>
          <IconButton icon={X} label="Close" onClick={onClose} />
        </div>
        {children}
      </div>
      <Toasts />
    </dialog>
  );
}
