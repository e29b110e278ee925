import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useId, useState } from "react";
import { refresh } from "../api/cache";
import { api, byId, unwrap } from "../api/client";
import type { Visibility } from "../api/types";
import { CharacterChoice, useCharacterChoice } from "../gm/CharacterChoice";
import { useTable } from "../play/table";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { Segmented } from "../ui/Segmented";

const VISIBILITIES = [
  { value: "public", label: "Public", hint: "Everyone sees the roll" },
  { value: "private", label: "Private", hint: "You and the player see the roll" },
  { value: "blind", label: "Blind", hint: "Only you see the result" },
] as const;

export function AskDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { campaign } = useTable();
  const choice = useCharacterChoice();
  const [skill, setSkill] = useState("");
  const [visibility, setVisibility] = useState<Visibility>("public");
  const listId = useId();
  const { data } = useQuery({
    queryKey: ["characters", "skillNames", campaign.id],
    queryFn: () => unwrap(api.GET("/api/campaigns/{id}/skill-names", byId(campaign.id))),
  });

  async function ask(): Promise<void> {
    if (choice.chosenIds.length === 0) throw new Error("Choose who rolls.");
    const body = { skill, characterIds: choice.chosenIds, visibility };
    await unwrap(api.POST("/api/campaigns/{id}/requests", { ...byId(campaign.id), body }));
    await refresh("requests");
    onClose();
  }

  return (
    <Dialog title="Ask for a roll" onClose={onClose}>
      <Form
        onSubmit={ask}
        actions={
          <Button type="submit" tone="primary">
            Ask
          </Button>
        }
      >
        <Field
          label="Skill"
          help="Anyone who lacks it rolls with no bonus."
          list={listId}
          value={skill}
          onChange={setSkill}
          required
          data-autofocus
        />
        <datalist id={listId}>
          {data?.names.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <CharacterChoice {...choice} />
        <Segmented
          label="Who sees the rolls"
          options={VISIBILITIES}
          value={visibility}
          onChange={setVisibility}
        />
      </Form>
    </Dialog>
  );
}
