import type { ReactNode } from "react";
import "./transfer.css";

/** Without a share, it shows work of unknown length. */
export function Progress({ label, share }: { label: string; share?: number }): ReactNode {
  return (
    <div className="transfer-progress">
      <p role="status">{label}</p>
      <progress aria-label={label} value={share} />
    </div>
  );
}

export function UploadProgress({ share, working }: { share: number; working: string }): ReactNode {
  return <Progress label={share < 1 ? "Sending the file…" : working} share={share < 1 ? share : undefined} />;
}
