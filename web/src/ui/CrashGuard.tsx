import { Component, type ReactNode } from "react";
import { DeadEnd } from "./Page";

/** Mostly catches an on-demand screen that failed to load while offline or after an upgrade. */
export class CrashGuard extends Component<{ children: ReactNode }, { crashed: boolean }> {
  override state = { crashed: false };

  static getDerivedStateFromError(): { crashed: boolean } {
    return { crashed: true };
  }

  override render(): ReactNode {
    if (!this.state.crashed) return this.props.children;
    return (
      <DeadEnd title="This screen didn't load">
        Your game is safe on the server. Check your connection and try again.
      </DeadEnd>
    );
  }
}
