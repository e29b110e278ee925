type TextField<Draft> = { [Name in keyof Draft]-?: string extends Draft[Name] ? Name : never }[keyof Draft];

/** Ties a `Field` to any part of a draft that is free text: `<Field {...bound("name")} />`. */
export function binder<Draft extends object>(
  draft: Draft,
  change: (part: Partial<Draft>) => void,
): (field: TextField<Draft>) => { value: string; onChange: (value: string) => void } {
  return (field) => ({
    value: String(draft[field]),
    onChange: (value) => change({ [field]: value } as Partial<Draft>),
  });
}
