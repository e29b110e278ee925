import type { ReactNode } from "react";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Form } from "./Form";

interface Props {
  title: string;
  action: string;
  onConfirm: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

export function ConfirmDialog({ title, action, onConfirm, onClose, children }: Props): ReactNode {
  return (
    <Dialog title={title} onClose={onClose}>
      <Form
        onSubmit={() => onConfirm().then(onClose)}
        actions={
          <>
            <Button onClick={onClose} data-autofocus>
              Cancel
            </Button>
            <Button type="submit" tone="danger">
              {action}
            </Button>
          </>
        }
      >
        <p className="muted">{children}</p>
      </Form>
    </Dialog>
  );
}
