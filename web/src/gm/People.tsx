import { Link, UserMinus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { refresh } from "../api/cache";
import { api, byId, unwrap } from "../api/client";
import type { Seat } from "../api/types";
import { useTable } from "../play/table";
import { IconButton } from "../ui/Button";
import { ConfirmDialog } from "../ui/ConfirmDialog";
import { Dialog } from "../ui/Dialog";
import { toastFailure } from "../ui/Toasts";
import { ShareLink } from "./ShareLink";

export function People(): ReactNode {
  const players = useTable().campaign.seats.filter(({ role }) => role === "player");
  return (
    <section>
      <h3 className="eyebrow">At the table</h3>
      {players.length === 0 && <p className="muted">Nobody has joined yet.</p>}
      <ul className="ruled">
        {players.map((seat) => (
          <Person key={seat.id} seat={seat} />
        ))}
      </ul>
    </section>
  );
}

function Person({ seat: { id, name } }: { seat: Seat }): ReactNode {
  const [links, setLinks] = useState<string[] | null>(null);
  const [removing, setRemoving] = useState(false);

  async function makeLink(): Promise<void> {
    setLinks((await unwrap(api.POST("/api/seats/{id}/link", byId(id)))).links);
  }

  async function remove(): Promise<void> {
    await unwrap(api.DELETE("/api/seats/{id}", byId(id)));
    await refresh("campaign");
  }

  return (
    <li>
      <strong className="grow">{name}</strong>
      <IconButton
        icon={Link}
        label={`Link back to ${name}'s seat`}
        onClick={() => makeLink().catch(toastFailure)}
      />
      <IconButton icon={UserMinus} label={`Remove ${name}`} onClick={() => setRemoving(true)} />
      {links && (
        <Dialog title={`${name}'s seat`} onClose={() => setLinks(null)}>
          <p className="muted">
            This link works once. Whoever opens it takes the seat, so give it only to {name}.
          </p>
          <ShareLink label="Seat link" links={links} />
        </Dialog>
      )}
      {removing && (
        <ConfirmDialog
          title={`Remove ${name}?`}
          action="Remove player"
          onConfirm={remove}
          onClose={() => setRemoving(false)}
        >
          They lose access at once, and their characters pass to you.
        </ConfirmDialog>
      )}
    </li>
  );
}
