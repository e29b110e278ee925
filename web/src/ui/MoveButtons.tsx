import { ChevronDown, ChevronUp } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "./Button";

interface Props<T> {
  name: string;
  items: readonly T[];
  index: number;
  onSwap: (neighbour: T) => void;
}

export function MoveButtons<T>({ name, items, index, onSwap }: Props<T>): ReactNode {
  const [before, after] = [items[index - 1], items[index + 1]];
  // Not `disabled`, which would drop the keyboard's focus when an item reaches either end.
  return (
    <>
      <IconButton
        icon={ChevronUp}
        label={`Move ${name} up`}
        aria-disabled={!before}
        onClick={() => before && onSwap(before)}
      />
      <IconButton
        icon={ChevronDown}
        label={`Move ${name} down`}
        aria-disabled={!after}
        onClick={() => after && onSwap(after)}
      />
    </>
  );
}
