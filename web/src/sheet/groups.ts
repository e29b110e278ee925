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

export function matching(skills: Skill[], filter: string): Skill[] {
  const words = filter.toLowerCase().split(/\s+/);
  return skills.filter(({ name, group }) => {
    const text = `${name} ${group ?? ""}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}
