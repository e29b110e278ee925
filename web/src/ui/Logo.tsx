import type { ReactNode } from "react";

export function Logo(): ReactNode {
  return (
    <svg className="logo" viewBox="4 4 40 40" aria-hidden="true">
      <path d="M24 14l9.5 16.5h-19z" fill="currentColor" fillOpacity=".35" />
      <path
        d="M24 6l15.6 9v18L24 42 8.4 33V15zM24 6v8M8.4 15L24 14l15.6 1-6.1 15.5 6.1 2.5M8.4 15l6.1 15.5L8.4 33M14.5 30.5L24 42l9.5-11.5"
        fill="none"
      />
    </svg>
  );
}
