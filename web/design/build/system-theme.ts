import { AtRule, type Plugin } from "postcss";
import { DARK } from "./sources.ts";

/** A plain page has no script to set `.dark`, so the dark tokens also answer to the system. */
export function followSystemTheme(): Plugin {
  return {
    postcssPlugin: "loopback:system-theme",
    OnceExit(sheet) {
      sheet.walkRules((rule) => {
        if (!rule.selectors.includes(DARK)) return;
        const whenDark = new AtRule({ name: "media", params: "(prefers-color-scheme: dark)" });
        rule.after(whenDark.append(rule.clone({ selector: ":root:not(.light)" })));
      });
    },
  };
}
