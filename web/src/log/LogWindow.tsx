import { ArrowUp } from "lucide-react";
import {
  type FocusEvent,
  type ReactElement,
  type ReactNode,
  type Ref,
  useImperativeHandle,
  useRef,
  useState,
} from "react";
import {
  type CustomContainerComponentProps,
  type CustomItemComponentProps,
  Virtualizer,
  type VirtualizerHandle,
} from "virtua";
import type { LogEntry } from "../api/types";
import { Button } from "../ui/Button";

/** These stay in the page, so that a ruling half typed into one of them outlasts a look further back. */
const NEWEST_KEPT = 20;
/** Enough that Tab, or a screen reader's cursor, always finds a next row. */
const BUFFER_PX = 600;
const TOP_PX = 8;
const NEAR_END_PX = 1500;

export interface LogWindowHandle {
  showNewest: () => void;
}

interface Props {
  ref: Ref<LogWindowHandle>;
  entries: LogEntry[];
  /** Whether someone has scrolled away from the newest entry. */
  reading: boolean;
  onReading: (reading: boolean) => void;
  onNearEnd: () => void;
  row: (entry: LogEntry) => ReactElement;
  footer: ReactNode;
}

/** Draws only the entries in and near sight, and keeps a reader's place as new ones arrive above. */
export function LogWindow({ ref, entries, reading, onReading, onNearEnd, row, footer }: Props): ReactNode {
  const list = useRef<VirtualizerHandle>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const [drawn, setDrawn] = useState({ entries, grewAtTop: false, focusIndex: -1 });
  if (drawn.entries !== entries) {
    const grewAtTop = entries.at(-1) === drawn.entries.at(-1);
    const added = grewAtTop && drawn.focusIndex >= 0 ? entries.length - drawn.entries.length : 0;
    setDrawn({ entries, grewAtTop, focusIndex: drawn.focusIndex + added });
  }
  const kept = Array.from({ length: Math.min(NEWEST_KEPT, entries.length) }, (_, index) => index);
  if (drawn.focusIndex >= kept.length && drawn.focusIndex < entries.length) kept.push(drawn.focusIndex);

  function showNewest(): void {
    // The list's own scrollTo repeats while rows are being measured, which undoes a scroll that follows.
    scroller.current?.scrollTo(0, 0);
    onReading(false);
  }
  useImperativeHandle(ref, () => ({ showNewest }));

  /** Just after a new entry the list holds its place from the bottom, so a row that grows would push it down. */
  function stayAtTop(): void {
    if (list.current?.scrollOffset === 0) scroller.current?.scrollTo(0, 0);
  }

  function keepFocused({ target }: FocusEvent): void {
    const position = target.closest("[aria-posinset]")?.getAttribute("aria-posinset");
    if (position) setDrawn((last) => ({ ...last, focusIndex: Number(position) - 1 }));
  }

  function scrolled(offset: number): void {
    onReading(offset > TOP_PX);
    const { scrollSize = 0, viewportSize = 0 } = list.current ?? {};
    if (offset > TOP_PX && scrollSize - viewportSize - offset < NEAR_END_PX) onNearEnd();
  }

  return (
    <div className="log-list">
      {reading && (
        <Button icon={ArrowUp} className="log-newest" onClick={showNewest}>
          Newest
        </Button>
      )}
      <div ref={scroller} className="log-scroll" onFocusCapture={keepFocused}>
        <Virtualizer
          ref={list}
          as={List}
          item={Item}
          data={entries}
          shift={reading && drawn.grewAtTop}
          keepMounted={kept}
          bufferSize={BUFFER_PX}
          onScroll={scrolled}
          onResize={stayAtTop}
        >
          {row}
        </Virtualizer>
        {footer}
      </div>
    </div>
  );
}

function List({ style, ...list }: CustomContainerComponentProps): ReactNode {
  // The list would ignore the pointer for a moment after each scroll, and so lose a quick tap.
  return (
    <ol aria-label="Log entries, newest first" style={{ ...style, pointerEvents: undefined }} {...list} />
  );
}

function Item({ index, style, ...item }: CustomItemComponentProps): ReactNode {
  // A row is hidden until it is measured, but the first must take the focus the moment its tab is shown.
  const shown = index === 0 ? { ...style, visibility: undefined } : style;
  return <li aria-posinset={index + 1} aria-setsize={-1} style={shown} {...item} />;
}
