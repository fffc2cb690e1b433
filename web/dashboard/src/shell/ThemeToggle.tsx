import { Moon, Sun } from "lucide-react";
import { Button } from "../ui/Button.tsx";
import { useStore } from "../ui/store.ts";
import { opposite, switchTheme, theme } from "./theme.ts";

export function ThemeToggle() {
  const current = useStore(theme);
  const label = `Switch to the ${opposite(current)} theme`;
  return (
    <Button variant="quiet" aria-label={label} title={label} onClick={switchTheme}>
      {current === "dark" ? <Moon /> : <Sun />}
    </Button>
  );
}
