/** Below this there is room for an input and little else. */
const CRAMPED_PX = 300;

/**
 * Tells the style sheets which part of the page a keyboard leaves in sight. Safari lays its keyboard over the
 * page without resizing it, so no CSS unit or media query knows.
 */
export function followVisibleArea(): void {
  const area = window.visualViewport;
  if (!area) return;
  const root = document.documentElement;

  const measure = (): void => {
    // Pinching shrinks the area too, but then things should stay as they are and grow.
    const zoomed = area.scale > 1.01;
    root.style.setProperty("--visible-top", zoomed ? null : `${area.offsetTop}px`);
    root.style.setProperty("--visible-height", zoomed ? null : `${area.height}px`);
    root.toggleAttribute("data-cramped", !zoomed && area.height < CRAMPED_PX);
  };

  area.addEventListener("scroll", measure);
  area.addEventListener("resize", () => {
    measure();
    document.querySelector("dialog :is(input, textarea):focus")?.scrollIntoView({ block: "nearest" });
  });
  measure();
}
