import { Moon, Sun, SunMoon } from "lucide-react";
import { useState } from "react";
import { Button } from "../ui/button.tsx";

const KEY = "riplog.theme";

const THEMES = {
  system: { icon: SunMoon, next: "dark" },
  dark: { icon: Moon, next: "light" },
  light: { icon: Sun, next: "system" },
} as const;

type Theme = keyof typeof THEMES;

const chosen = () =>
  (["dark", "light"] as const).find((each) => each === localStorage.getItem(KEY)) ?? "system";

document.documentElement.dataset.theme = chosen();

export function ThemeSwitch() {
  const [theme, setTheme] = useState<Theme>(chosen);
  const { icon, next } = THEMES[theme];
  function change() {
    localStorage.setItem(KEY, next);
    document.documentElement.dataset.theme = next;
    setTheme(next);
  }
  return <Button label={`Theme: ${theme}`} icon={icon} tone="quiet" compact onClick={change} />;
}
