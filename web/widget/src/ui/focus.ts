/** While the focus is ours the app hears no key, so it goes back to the app's element or else to the page. */
export function giveFocusBack(root: HTMLElement, to: HTMLElement | undefined): void {
  if (to?.isConnected) to.focus({ preventScroll: true });
  else root.querySelector<HTMLElement>(":focus")?.blur();
}
