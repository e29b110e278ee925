import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { refresh } from "../api/cache";
import { api, byId, unwrap } from "../api/client";
import type { Character } from "../api/types";
import { useIntent } from "../api/useIntent";
import { isUnderWay, useEncounter } from "../table/encounters";
import { useTable } from "../table/table";
import { Button } from "../ui/Button";
import { ConfirmDialog } from "../ui/ConfirmDialog";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { optionalNumber, textOf } from "../ui/numbers";
import { SelectField } from "../ui/SelectField";
import { Toggle } from "../ui/Toggle";
import { attackDraft } from "./attackDraft";
import { changedStats, draftOf, filledStats } from "./draft";
import { StatsFields } from "./StatsFields";

interface Props {
  character?: Character;
  /** For a new one, if it was typed already. */
  name?: string;
  onSaved?: (characterId: string) => void;
  onClose: () => void;
}

export default function CharacterEditor({ character, name: given = "", onSaved, onClose }: Props): ReactNode {
  const { campaign, isGm } = useTable();
  const { rules } = campaign;
  // Only what differs from this is sent, so a wound taken meanwhile isn't overwritten.
  const [opened] = useState(character);
  const [name, setName] = useState(opened?.name ?? given);
  const [notes, setNotes] = useState(opened?.notes ?? "");
  const [hp, setHp] = useState(textOf(opened?.hp));
  const [ownerId, setOwnerId] = useState(opened?.ownerId);
  const [dead, setDead] = useState(opened?.dead);
  const [stats, setStats] = useState(() =>
    opened
      ? draftOf(opened.stats, rules)
      : { ...draftOf({}, rules), attacks: [attackDraft(rules, "Weapon")] },
  );
  const [deleting, setDeleting] = useState(false);
  const { data: fight } = useEncounter(campaign.currentEncounterId);
  const inFight =
    isUnderWay(fight) && fight?.combatants.some(({ characterId }) => characterId === opened?.id);
  const intend = useIntent();

  function create(): Promise<Character> {
    const body = { name, notes, stats: filledStats(stats) };
    return intend((headers) =>
      api.POST("/api/campaigns/{id}/characters", { ...byId(campaign.id), headers, body }),
    );
  }

  function update(before: Character): Promise<Character> {
    const body = {
      name: name === before.name ? undefined : name,
      notes: notes === (before.notes ?? "") ? undefined : notes,
      hp: hp === textOf(before.hp) ? undefined : optionalNumber("HP now", hp),
      ownerId: ownerId === before.ownerId ? undefined : ownerId,
      dead: dead === before.dead ? undefined : dead,
      stats: changedStats(draftOf(before.stats, rules), stats),
    };
    return unwrap(api.PATCH("/api/characters/{id}", { ...byId(before.id), body }));
  }

  async function save(): Promise<void> {
    const saved = await (opened ? update(opened) : create());
    onSaved?.(saved.id);
    onClose();
    await refresh("characters");
  }

  async function remove(id: string): Promise<void> {
    await unwrap(api.DELETE("/api/characters/{id}", byId(id)));
    onClose();
    void refresh("characters");
  }

  const notesField = (
    <textarea aria-label="Notes" rows={12} value={notes} onChange={(event) => setNotes(event.target.value)} />
  );

  return (
    <Dialog title={opened ? `Edit ${opened.name}` : "New character"} wide onClose={onClose}>
      <Form
        onSubmit={save}
        actions={
          <>
            {opened && (
              <Button tone="danger" className="apart" icon={Trash2} onClick={() => setDeleting(true)}>
                Delete
              </Button>
            )}
            <Button type="submit" tone="primary">
              Save character
            </Button>
          </>
        }
      >
        <StatsFields
          draft={stats}
          onChange={setStats}
          forCharacter
          more={[{ title: "Notes", about: "Gear, story, anything else", content: notesField }]}
        >
          <div className="fields name-first">
            <Field label="Name" value={name} onChange={setName} required data-autofocus />
            {opened?.hp != null && <Field label="HP now" inputMode="numeric" value={hp} onChange={setHp} />}
            {ownerId && isGm && (
              <SelectField
                label="Played by"
                options={campaign.seats.map((seat) => ({ value: seat.id, label: seat.name }))}
                value={ownerId}
                onChange={setOwnerId}
              />
            )}
            {opened && isGm && <Toggle label="Dead" checked={dead === true} onChange={setDead} />}
          </div>
        </StatsFields>
      </Form>
      {deleting && opened && (
        <ConfirmDialog
          title={`Delete ${opened.name}?`}
          action="Delete character"
          onConfirm={() => remove(opened.id)}
          onClose={() => setDeleting(false)}
        >
          {inFight && (
            <strong>
              {opened.name} is in the fight that is under way, and stays in it without a sheet.{" "}
            </strong>
          )}
          The sheet and all its skills go. This can't be undone.
        </ConfirmDialog>
      )}
    </Dialog>
  );
}
