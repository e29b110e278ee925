import { type ReactNode, useState } from "react";
import { Segmented } from "./Segmented";
import { recall, remember } from "./storage";

const THEMES = [
  { value: "system", label: "Auto" },
  { value: "dark", label: "Dark" },
  { value: "light", label: "Light" },
];

export function restoreTheme(): void {
  document.documentElement.dataset.theme = recall("theme") ?? "system";
}

export function ThemeSwitch(): ReactNode {
  const [theme, setTheme] = useState(document.documentElement.dataset.theme ?? "system");

  function choose(chosen: string): void {
    document.documentElement.dataset.theme = chosen;
    remember("theme", chosen);
    setTheme(chosen);
  }

  return <Segmented label="Theme" options={THEMES} value={theme} onChange={choose} />;
}
