import type { ReactNode } from "react";

/** The server puts notation between backticks. One without a partner stays as it is. */
export function Coded({ text }: { text: string }): ReactNode {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));
}
