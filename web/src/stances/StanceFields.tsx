import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../ui/Button";
import { binder } from "../ui/binder";
import { Field } from "../ui/Field";
import { Toggle } from "../ui/Toggle";
import type { StanceDraft } from "./draft";
import { StanceIcon } from "./StanceIcon";
import "./editor.css";

interface Props {
  draft: StanceDraft;
  onChange: (draft: StanceDraft) => void;
  onDefault: () => void;
  onRemove: () => void;
}

export function StanceFields({ draft, onChange, onDefault, onRemove }: Props): ReactNode {
  const title = draft.name || "New stance";
  const bound = binder(draft, (part) => onChange({ ...draft, ...part }));

  return (
    <fieldset className="card stance-fields" aria-label={title}>
      <div className="row bottom stance-title">
        <StanceIcon id={draft.id} />
        <Field label="Name" required autoFocus={draft.id === ""} {...bound("name")} />
      </div>
      <Field label="Description" {...bound("description")} />
      <div className="fields stance-numbers">
        <Field label="Attack" placeholder="0" {...bound("attack")} />
        <Field label="Damage" placeholder="None" notation {...bound("damage")} />
        <Field label="Defense" placeholder="0" {...bound("defense")} />
        <Field label="Saves" placeholder="0" {...bound("save")} />
      </div>
      <div className="row stance-tools">
        <Toggle label="Default" checked={draft.isDefault} onChange={onDefault} />
        <IconButton icon={Trash2} label={`Remove ${title}`} onClick={onRemove} />
      </div>
    </fieldset>
  );
}
