import { useMutation } from "@tanstack/react-query";
import { Swords, Upload } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { useLocation } from "wouter";
import { api, unwrap } from "../api/client";
import { useSession } from "../api/queries";
import type { Ruleset } from "../api/types";
import { Die } from "../dice/Die";
import { Button } from "../ui/Button";
import { Logo } from "../ui/Logo";
import { DeadEnd, LoadingPage } from "../ui/Page";
import { ThemeSwitch } from "../ui/ThemeSwitch";
import { toastFailure } from "../ui/Toasts";
import { Account } from "./Account";
import { CampaignList } from "./CampaignList";
import { ensureSignedIn } from "./guest";
import { RULESETS, rulesetName } from "./rulesets";
import "./home.css";

const RestoreDialog = lazy(() => import("../transfer/RestoreDialog"));

export default function HomePage(): ReactNode {
  const { data: session, error } = useSession();
  const [, navigate] = useLocation();
  const [restoring, setRestoring] = useState(false);
  const create = useMutation({
    mutationFn: async ({ ruleset, content }: { ruleset: Ruleset; content: "fight" | "sample" }) => {
      await ensureSignedIn();
      const name = `${rulesetName(ruleset)} ${content === "sample" ? "sample table" : "table"}`;
      return unwrap(api.POST("/api/campaigns", { body: { name, ruleset, content } }));
    },
    onSuccess: ({ id }) => navigate(`/table/${id}`),
    onError: toastFailure,
  });

  if (!session) return error ? <DeadEnd title="No answer">{error.message}</DeadEnd> : <LoadingPage />;
  const closed = !session.registrationOpen && !session.campaigns.some(({ role }) => role === "gm");

  return (
    <div className="home">
      <header className="home-bar">
        <Logo />
        <span className="wordmark grow">Rollwright</span>
        <Account session={session} />
      </header>
      <main>
        <div className="hero">
          <h1>
            Roll for <em>initiative.</em>
          </h1>
          <p>
            Dice, turns and stances for the whole table, on your own machine. Players join from their phones,
            and nobody has to sign up.
          </p>
        </div>
        {session.campaigns.length > 0 && <CampaignList campaigns={session.campaigns} />}
        {closed && (
          <p className="card">This server takes no new GMs. Sign in, or open the invite link from your GM.</p>
        )}
        <div className="rulesets">
          {RULESETS.map(({ id, name, about, dice }) => (
            <section key={id} className="ruleset" aria-label={name}>
              <div className="ruleset-dice" aria-hidden="true">
                {dice.map((die) => (
                  <Die key={die.face} {...die} />
                ))}
              </div>
              <h2>{name}</h2>
              <p className="muted">{about}</p>
              <Button
                tone="primary"
                icon={Swords}
                disabled={create.isPending}
                onClick={() => create.mutate({ ruleset: id, content: "fight" })}
              >
                Start a fight
              </Button>
              <Button
                disabled={create.isPending}
                onClick={() => create.mutate({ ruleset: id, content: "sample" })}
              >
                Try a sample table
              </Button>
            </section>
          ))}
        </div>
        {!closed && (
          <div className="home-restore">
            <Button tone="quiet" icon={Upload} onClick={() => setRestoring(true)}>
              Restore a campaign file
            </Button>
          </div>
        )}
        <Suspense>{restoring && <RestoreDialog onClose={() => setRestoring(false)} />}</Suspense>
      </main>
      <footer className="home-bar">
        <small className="grow">Joining a game? Open the link or scan the code from your GM.</small>
        <ThemeSwitch />
      </footer>
    </div>
  );
}
