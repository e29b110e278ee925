import { lazy, type ReactNode, Suspense } from "react";
import { Route, Switch } from "wouter";
import { JoinPage } from "./join/JoinPage";
import { LinkPage } from "./join/LinkPage";
import { PlayPage } from "./play/PlayPage";
import { CrashGuard } from "./ui/CrashGuard";
import { DeadEnd, LoadingPage } from "./ui/Page";
import { Toasts } from "./ui/Toasts";

const HomePage = lazy(() => import("./home/HomePage"));

export function App(): ReactNode {
  return (
    <CrashGuard>
      <Suspense fallback={<LoadingPage />}>
        <Switch>
          <Route path="/">
            <HomePage />
          </Route>
          <Route path="/join/:code">{({ code }) => <JoinPage code={code} />}</Route>
          <Route path="/link/:code">{({ code }) => <LinkPage code={code} />}</Route>
          <Route path="/table/:id">{({ id }) => <PlayPage key={id} campaignId={id} />}</Route>
          <Route>
            <DeadEnd title="Nothing here">Check the address, or ask your GM for the invite link.</DeadEnd>
          </Route>
        </Switch>
      </Suspense>
      <Toasts />
    </CrashGuard>
  );
}
