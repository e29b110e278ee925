import { Keyboard, Settings, UserPlus } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { Link } from "wouter";
import { Button, IconButton } from "../ui/Button";
import { Logo } from "../ui/Logo";
import { useShortcut } from "../ui/useShortcut";
import { useTable } from "./table";

const InviteDialog = lazy(() => import("../gm/InviteDialog"));
const SettingsDialog = lazy(() => import("./SettingsDialog"));
const ShortcutsDialog = lazy(() => import("./ShortcutsDialog"));

export function TopBar({ children }: { children: ReactNode }): ReactNode {
  const { campaign, isGm } = useTable();
  const [dialog, setDialog] = useState<"invite" | "settings" | "shortcuts" | null>(null);
  useShortcut("?", () => setDialog("shortcuts"));
  return (
    <header className="top-bar">
      <Link href="/" className="button quiet icon" aria-label="All campaigns" title="All campaigns">
        <Logo />
      </Link>
      <div className="top-title grow">
        <h1 className="clip">{campaign.name}</h1>
        <small className="clip">
          {campaign.rules.name} · {isGm ? "GM" : campaign.me.name}
        </small>
      </div>
      {children}
      {isGm && (
        <Button tone="quiet" icon={UserPlus} onClick={() => setDialog("invite")}>
          Invite
        </Button>
      )}
      <IconButton
        icon={Keyboard}
        label="Keyboard shortcuts"
        className="shortcuts-button"
        aria-keyshortcuts="?"
        onClick={() => setDialog("shortcuts")}
      />
      <IconButton icon={Settings} label="Settings" onClick={() => setDialog("settings")} />
      <Suspense>
        {dialog === "invite" && <InviteDialog onClose={() => setDialog(null)} />}
        {dialog === "settings" && <SettingsDialog onClose={() => setDialog(null)} />}
        {dialog === "shortcuts" && <ShortcutsDialog onClose={() => setDialog(null)} />}
      </Suspense>
    </header>
  );
}
