import { Component, type ReactNode } from "react";
import { DeadEnd } from "./Page";

export class CrashGuard extends Component<{ children: ReactNode }, { crashed: boolean }> {
  override state = { crashed: false };

  static getDerivedStateFromError(): { crashed: boolean } {
    return { crashed: true };
  }

  override render(): ReactNode {
    if (!this.state.crashed) return this.props.children;
    return (
      <DeadEnd title="Something went wrong">
        Your game is safe on the server. Try again to pick up where you were.
      </DeadEnd>
    );
  }
}
