import type { ReactNode } from "react";

const DRAWINGS = new Map([
  ["balanced", "M12 3v18M8 21h8M4 7l8-2 8 2M5 7l-3 7a3.2 3.2 0 0 0 6 0zM19 7l-3 7a3.2 3.2 0 0 0 6 0z"],
  [
    "aggressive",
    "M12 2c1 4.5 7 7 7 13a7 7 0 0 1-14 0c0-2.5 1-4.3 2.5-6 .3 1.5 1 2.3 2 2.7C9 8 10 4.5 12 2zM12 22c-3-1.5-3-4.5 0-7 3 2.5 3 5.5 0 7z",
  ],
  ["defensive", "M5 3h3v3h2.5V3h3v3H16V3h3v6l-2 2v7l2 3H5l2-3v-7L5 9zM10 21v-4a2 2 0 0 1 4 0v4M7 11h10"],
]);
const BANNER = "M6 22V2M6 4h14l-4 4.5 4 4.5H6z";

export function StanceIcon({ id }: { id: string }): ReactNode {
  return (
    <svg className="stance-icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={DRAWINGS.get(id) ?? BANNER} />
    </svg>
  );
}
