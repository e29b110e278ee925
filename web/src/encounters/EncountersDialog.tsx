import { Copy, Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { refresh } from "../api/cache";
import { api, byId, unwrap } from "../api/client";
import type { EncounterSummary } from "../api/types";
import { useIntent } from "../api/useIntent";
import { isUnderWay, storeEncounter } from "../table/encounters";
import { useTable } from "../table/table";
import { useEncounters } from "../table/useEncounters";
import { Button, IconButton } from "../ui/Button";
import { ConfirmDialog } from "../ui/ConfirmDialog";
import { counted } from "../ui/counted";
import { Dialog } from "../ui/Dialog";
import { Pending } from "../ui/Empty";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { NameDialog } from "../ui/NameDialog";
import { capitalised } from "../ui/text";
import { unlessTouch } from "../ui/unlessTouch";
import { useAction } from "../ui/useAction";
import "./encounters.css";

interface Props {
  openId: string | undefined;
  onOpen: (encounterId: string | null) => void;
  onClose: () => void;
}

export default function EncountersDialog({ openId, onOpen, onClose }: Props): ReactNode {
  const { campaign } = useTable();
  const [name, setName] = useState("");
  const { data, error } = useEncounters(campaign.id);
  const intend = useIntent();
  const suggestion = `Encounter ${(data?.encounters.length ?? 0) + 1}`;

  function open(id: string): void {
    onOpen(id);
    onClose();
  }

  async function create(): Promise<void> {
    const body = { name: name.trim() || suggestion };
    const encounter = await intend((headers) =>
      api.POST("/api/campaigns/{id}/encounters", { ...byId(campaign.id), headers, body }),
    );
    await storeEncounter(encounter);
    open(encounter.id);
  }

  return (
    <Dialog title="Encounters" onClose={onClose}>
      {!data && <Pending error={error} />}
      <ul className="ruled">
        {data?.encounters.map((encounter) => (
          <EncounterRow
            key={encounter.id}
            encounter={encounter}
            open={encounter.id === openId}
            onOpen={() => open(encounter.id)}
            onCopied={open}
            onDeleted={() => encounter.id === openId && onOpen(null)}
          />
        ))}
      </ul>
      <Form
        onSubmit={create}
        actions={
          <Button type="submit" tone="primary">
            Create
          </Button>
        }
      >
        <Field
          label="New encounter"
          help="Prepare as many as you like. Players see one only when it starts."
          placeholder={suggestion}
          value={name}
          onChange={setName}
          data-autofocus={unlessTouch()}
        />
      </Form>
    </Dialog>
  );
}

interface RowProps {
  encounter: EncounterSummary;
  open: boolean;
  onOpen: () => void;
  onCopied: (copyId: string) => void;
  onDeleted: () => void;
}

function EncounterRow({
  encounter: { id, name, phase, round, combatants },
  open,
  onOpen,
  onCopied,
  onDeleted,
}: RowProps): ReactNode {
  const [dialog, setDialog] = useState<"rename" | "delete" | null>(null);
  const close = (): void => setDialog(null);

  const act = useAction();
  const intend = useIntent();

  async function copy(): Promise<void> {
    const body = { name: `${name} (copy)` };
    const copied = await intend((headers) =>
      api.POST("/api/encounters/{id}/copy", { ...byId(id), headers, body }),
    );
    await storeEncounter(copied);
    onCopied(copied.id);
  }

  async function rename(newName: string): Promise<void> {
    await storeEncounter(
      await unwrap(api.PATCH("/api/encounters/{id}", { ...byId(id), body: { name: newName } })),
    );
    await refresh("encounters");
  }

  async function remove(): Promise<void> {
    await unwrap(api.DELETE("/api/encounters/{id}", byId(id)));
    await Promise.all([refresh("campaign"), refresh("encounters")]);
    onDeleted();
  }

  return (
    <li>
      <button type="button" className="encounter-choice grow" aria-current={open} onClick={onOpen}>
        <strong>{name}</strong>
        <small>
          {phase === "running" ? `Round ${round}` : capitalised(phase)} · {counted(combatants, "combatant")}
        </small>
      </button>
      <IconButton icon={Copy} label={`Copy ${name}`} onClick={() => act(copy)} />
      <IconButton icon={Pencil} label={`Rename ${name}`} onClick={() => setDialog("rename")} />
      <IconButton icon={Trash2} label={`Delete ${name}`} onClick={() => setDialog("delete")} />
      {dialog === "rename" && (
        <NameDialog title="Rename encounter" name={name} onSave={rename} onClose={close} />
      )}
      {dialog === "delete" && (
        <ConfirmDialog title={`Delete ${name}?`} action="Delete encounter" onConfirm={remove} onClose={close}>
          {isUnderWay({ phase }) && (
            <strong>This fight is under way. Deleting it ends it for everyone, and can't be undone. </strong>
          )}
          Its foes go with it. What happened stays in the log.
        </ConfirmDialog>
      )}
    </li>
  );
}
