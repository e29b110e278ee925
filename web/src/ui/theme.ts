import { recall } from "./storage";

export function applyTheme(theme: string): void {
  document.documentElement.dataset.theme = theme;
  tintBrowserBar();
}

/** A meta tag can't read a token, and a media query on it wouldn't know of a chosen theme. */
function tintBrowserBar(): void {
  const ground = getComputedStyle(document.body).backgroundColor;
  document.querySelector('meta[name="theme-color"]')?.setAttribute("content", ground);
}

export function restoreTheme(): void {
  applyTheme(recall("theme") ?? "system");
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", tintBrowserBar);
}
