import { type ReactNode, useState } from "react";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Field } from "./Field";
import { Form } from "./Form";

interface Props {
  title: string;
  name: string;
  onSave: (name: string) => Promise<unknown>;
  onClose: () => void;
}

export function NameDialog({ title, name, onSave, onClose }: Props): ReactNode {
  const [text, setText] = useState(name);
  return (
    <Dialog title={title} onClose={onClose}>
      <Form
        onSubmit={() => onSave(text).then(onClose)}
        actions={
          <Button type="submit" tone="primary">
            Save
          </Button>
        }
      >
        <Field label="Name" value={text} onChange={setText} required data-autofocus />
      </Form>
    </Dialog>
  );
}
