import { type ReactNode, useState } from "react";
import { Segmented } from "./Segmented";
import { remember } from "./storage";
import { applyTheme } from "./theme";

const THEMES = [
  { value: "system", label: "Auto" },
  { value: "dark", label: "Dark" },
  { value: "light", label: "Light" },
];

export function ThemeSwitch(): ReactNode {
  const [theme, setTheme] = useState(document.documentElement.dataset.theme ?? "system");

  function choose(chosen: string): void {
    applyTheme(chosen);
    remember("theme", chosen);
    setTheme(chosen);
  }

  return <Segmented label="Theme" options={THEMES} value={theme} onChange={choose} />;
}
