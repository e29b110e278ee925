import { useRef } from "react";
import { recall, remember } from "../ui/storage";

const KEPT = 50;

interface History {
  add: (expression: string) => void;
  /** The text one step older (1) or newer (-1). What was being typed is the newest. */
  step: (direction: 1 | -1, current: string) => string;
}

export function useHistory(campaignId: string): History {
  const key = `history.${campaignId}`;
  const cursor = useRef({ position: 0, draft: "" });

  function past(): string[] {
    return recall(key)?.split("\n") ?? [];
  }

  return {
    add: (expression) => {
      remember(key, [...new Set([expression, ...past()])].slice(0, KEPT).join("\n"));
      cursor.current.position = 0;
    },
    step: (direction, current) => {
      if (cursor.current.position === 0) cursor.current.draft = current;
      const text = [cursor.current.draft, ...past()][cursor.current.position + direction];
      if (text === undefined) return current;
      cursor.current.position += direction;
      return text;
    },
  };
}
