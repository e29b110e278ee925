import { Plus, Trash2 } from "lucide-react";
import { type ReactNode, useId } from "react";
import { randomKey } from "../api/client";
import type { Prose } from "../api/types";
import { Button, IconButton } from "../ui/Button";
import { Field } from "../ui/Field";
import { capitalised } from "../ui/text";
import type { BookDraft, ProfileField } from "./bookDraft";

const SECTIONS = ["Traits", "Actions", "Bonus Actions", "Reactions", "Legendary Actions"];
const PROFILE: [ProfileField, string][] = [
  ["size", "Size"],
  ["creatureType", "Type"],
  ["alignment", "Alignment"],
  ["hitDice", "Hit dice"],
  ["speed", "Speed"],
  ["senses", "Senses"],
  ["languages", "Languages"],
  ["skills", "Skills"],
  ["credit", "Credit"],
];

export function BookFields({
  draft,
  onChange,
}: {
  draft: BookDraft;
  onChange: (draft: BookDraft) => void;
}): ReactNode {
  const { profile, scores, prose } = draft;
  const sectionsId = useId();

  function edit(key: string, change: Partial<Prose>): void {
    onChange({ ...draft, prose: prose.map((one) => (one.key === key ? { ...one, ...change } : one)) });
  }

  function add(): void {
    const section = prose.at(-1)?.section ?? "Traits";
    onChange({ ...draft, prose: [...prose, { key: randomKey(), section, name: "", text: "" }] });
  }

  return (
    <div className="folds book-folds">
      <details>
        <summary>Profile and ability scores</summary>
        <div className="stack">
          <div className="fields profile-fields">
            {PROFILE.map(([field, label]) => (
              <Field
                key={field}
                label={label}
                value={profile[field] ?? ""}
                onChange={(text) => onChange({ ...draft, profile: { ...profile, [field]: text } })}
              />
            ))}
          </div>
          <div className="fields">
            {Object.entries(scores).map(([name, score]) => (
              <Field
                key={name}
                label={`${capitalised(name)} score`}
                inputMode="numeric"
                value={score}
                onChange={(text) => onChange({ ...draft, scores: { ...scores, [name]: text } })}
              />
            ))}
          </div>
        </div>
      </details>
      <details>
        <summary>Traits and actions in words</summary>
        <div className="stack tight">
          <small>Dice in the text roll with a click. A fight uses the numbers above.</small>
          {prose.map(({ key, section, name, text }, index) => (
            <fieldset key={key} className="card stack tight" aria-label={`Paragraph ${index + 1}`}>
              <div className="row bottom">
                <Field label="Heading" value={name} onChange={(typed) => edit(key, { name: typed })} />
                <Field
                  label="Section"
                  list={sectionsId}
                  value={section}
                  onChange={(typed) => edit(key, { section: typed })}
                  required
                />
                <IconButton
                  icon={Trash2}
                  label={`Remove paragraph ${index + 1}`}
                  onClick={() => onChange({ ...draft, prose: prose.toSpliced(index, 1) })}
                />
              </div>
              <textarea
                aria-label="Text"
                rows={3}
                value={text}
                onChange={(event) => edit(key, { text: event.target.value })}
              />
            </fieldset>
          ))}
          <div>
            <Button icon={Plus} onClick={add}>
              Add paragraph
            </Button>
          </div>
          <datalist id={sectionsId}>
            {SECTIONS.map((section) => (
              <option key={section} value={section} />
            ))}
          </datalist>
        </div>
      </details>
    </div>
  );
}
