import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

interface Props extends ComponentProps<"button"> {
  icon?: LucideIcon;
  tone?: "primary" | "quiet" | "danger";
}

export function Button({ icon: Icon, tone, className = "", children, ...button }: Props): ReactNode {
  return (
    <button type="button" className={`button ${tone ?? ""} ${className}`} {...button}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({ label, className = "", ...button }: Props & { label: string }): ReactNode {
  return <Button tone="quiet" className={`icon ${className}`} aria-label={label} title={label} {...button} />;
}
