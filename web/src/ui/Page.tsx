import type { ReactNode } from "react";
import { Logo } from "./Logo";
import "./page.css";

interface Props {
  eyebrow?: string;
  title: string;
  children: ReactNode;
}

/** One card in the middle of the screen, for everything on the way to a table. */
export function Page({ eyebrow, title, children }: Props): ReactNode {
  return (
    <main className="page">
      <div className="page-card">
        <Logo />
        <div className="page-title">
          {eyebrow && <p className="eyebrow">{eyebrow}</p>}
          <h1>{title}</h1>
        </div>
        {children}
      </div>
    </main>
  );
}

export function LoadingPage(): ReactNode {
  return (
    <main className="page loading" aria-busy="true">
      <Logo />
      <p className="muted">Setting the table…</p>
    </main>
  );
}

export function DeadEnd({ title, children }: Props): ReactNode {
  return (
    <Page title={title}>
      <p className="muted">{children}</p>
      <div className="actions">
        <button type="button" className="button" onClick={() => location.reload()}>
          Try again
        </button>
        <a className="button primary" href="/">
          Go to the first page
        </a>
      </div>
    </Page>
  );
}
