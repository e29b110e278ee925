import { type RefObject, useEffect } from "react";

/** Scrolls to the element once, when it becomes `wanted`. On a hidden tab, that waits until the tab shows. */
export function useScrolledTo(target: RefObject<HTMLElement | null>, wanted: boolean): void {
  useEffect(() => {
    const element = target.current;
    if (!wanted || !element) return;
    const sized = new ResizeObserver(() => {
      if (element.offsetHeight === 0) return;
      sized.disconnect();
      element.scrollIntoView({ block: "nearest" });
    });
    sized.observe(element);
    return () => sized.disconnect();
  }, [target, wanted]);
}
