/** VS Code names its theme's kind on the body, and the design's tokens look for a class on the root. */
export function followTheme(): void {
  const apply = () => {
    const isLight = document.body.dataset.vscodeThemeKind?.endsWith("light") ?? false;
    document.documentElement.className = isLight ? "light" : "dark";
  };
  new MutationObserver(apply).observe(document.body, {
    attributeFilter: ["data-vscode-theme-kind"],
  });
  apply();
}
