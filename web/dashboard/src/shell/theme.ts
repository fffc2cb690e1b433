import { recall, remember } from "../../../widget/src/storage.ts";
import { createStore } from "../ui/store.ts";

type Theme = "light" | "dark";

const KEY = "theme";
const systemDark = matchMedia("(prefers-color-scheme: dark)");
let choice = recallChoice();

export const theme = createStore<Theme>(choice ?? systemTheme());

/** The theme follows the system until it is switched, and again once it is switched back. */
export function followTheme(): void {
  systemDark.addEventListener("change", apply);
  addEventListener("storage", ({ key }) => {
    if (key !== `loopback:${KEY}`) return;
    choice = recallChoice();
    apply();
  });
  apply();
}

export function switchTheme(): void {
  const next = opposite(theme.get());
  choice = next === systemTheme() ? undefined : next;
  remember(KEY, choice ?? "");
  apply();
}

export function opposite(current: Theme): Theme {
  return current === "dark" ? "light" : "dark";
}

function apply() {
  const current = choice ?? systemTheme();
  document.documentElement.classList.remove(opposite(current));
  document.documentElement.classList.add(current);
  theme.set(current);
}

function systemTheme(): Theme {
  return systemDark.matches ? "dark" : "light";
}

function recallChoice(): Theme | undefined {
  const stored = recall(KEY);
  return stored === "light" || stored === "dark" ? stored : undefined;
}
