import type { Skill } from "../api/types";

export interface SkillGroup {
  name: string;
  skills: Skill[];
}

/** Groups come in the order of their first skill. */
export function grouped(skills: Skill[]): SkillGroup[] {
  const groups = new Map<string, Skill[]>();
  for (const skill of skills) {
    const name = skill.group ?? "";
    groups.set(name, [...(groups.get(name) ?? []), skill]);
  }
  return [...groups].map(([name, members]) => ({ name, skills: members }));
}

/** Accents are slow to type on a phone. */
function plain(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

export function matching(skills: Skill[], filter: string): Skill[] {
  const words = plain(filter).split(/\s+/);
  return skills.filter(({ name, group }) => {
    const text = plain(`${name} ${group ?? ""}`);
    return words.every((word) => text.includes(word));
  });
}
