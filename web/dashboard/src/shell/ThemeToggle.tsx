import { Moon, Sun } from "lucide-react";
import { useLayoutEffect, useState, useSyncExternalStore } from "react";
import { Button } from "../ui/Button.tsx";

type Theme = "light" | "dark";

const STORAGE_KEY = "loopback:theme";
const systemDark = matchMedia("(prefers-color-scheme: dark)");

/** The theme follows the system until it is switched, and again once it is switched back. */
export function ThemeToggle() {
  const system = useSyncExternalStore(onSystemChange, systemTheme);
  const [choice, setChoice] = useState(recallChoice);
  const theme = choice ?? system;
  const other = theme === "dark" ? "light" : "dark";

  useLayoutEffect(() => {
    document.documentElement.classList.remove(other);
    document.documentElement.classList.add(theme);
  }, [theme, other]);

  function toggle() {
    const next = other === system ? undefined : other;
    setChoice(next);
    rememberChoice(next);
  }

  return (
    <Button variant="quiet" aria-label={`Switch to the ${other} theme`} onClick={toggle}>
      {theme === "dark" ? <Moon /> : <Sun />}
    </Button>
  );
}

function systemTheme(): Theme {
  return systemDark.matches ? "dark" : "light";
}

function onSystemChange(listener: () => void) {
  systemDark.addEventListener("change", listener);
  return () => systemDark.removeEventListener("change", listener);
}

function recallChoice(): Theme | undefined {
  try {
    const stored = localStorage.getItem(STORAGE_KEY);
    return stored === "light" || stored === "dark" ? stored : undefined;
  } catch {
    return undefined;
  }
}

function rememberChoice(choice: Theme | undefined) {
  try {
    if (choice) localStorage.setItem(STORAGE_KEY, choice);
    else localStorage.removeItem(STORAGE_KEY);
  } catch {
    // Where storage is blocked, the choice lasts as long as the page.
  }
}
