import type { ReactNode } from "react";
import type { Side } from "../api/types";
import { roughPercent } from "../ui/text";

interface Props {
  title: string;
  rows: { id: string; name: string; share: number; side: Side; note?: string }[];
}

export function Shares({ title, rows }: Props): ReactNode {
  return (
    <div>
      <h4 className="eyebrow">{title}</h4>
      <ul className="shares" aria-label={title}>
        {rows.map(({ id, name, share, side, note }) => (
          <li key={id} data-side={side}>
            <span>{name}</span>
            <span className="share-bar">
              <i style={{ width: `${share * 100}%` }} />
            </span>
            <span>
              <b>{roughPercent(share)}</b> {note && <small>{note}</small>}
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}
