import type { Attack, DamagePart } from "../api/types";

export function damageText(parts: DamagePart[] | null | undefined): string {
  return (parts ?? []).map(({ roll, type }) => (type ? `${roll} ${type}` : roll)).join(" + ");
}

export function attackText({ roll, damage }: Attack): string {
  return [roll, damageText(damage)].filter(Boolean).join(" · ");
}
