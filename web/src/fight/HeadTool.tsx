import type { ComponentProps, ReactNode } from "react";
import { IconButton } from "../ui/Button";

/** An icon with its name under it, where there is room. */
export function HeadTool(button: ComponentProps<typeof IconButton>): ReactNode {
  return (
    <IconButton className="head-tool" {...button}>
      <span>{button.label}</span>
    </IconButton>
  );
}
