/**
 * The inbox focuses each new question's field. In a frame that would take the keyboard from the editor
 * in mid-word, so such a wish waits until the panel has the focus.
 */
export function deferFocus(): void {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- It is called with its element.
  const { focus } = HTMLElement.prototype;
  let wish: (() => void) | undefined;

  HTMLElement.prototype.focus = function (options) {
    wish = () => focus.call(this, options);
    if (document.hasFocus()) grant();
  };
  addEventListener("focus", grant);

  function grant() {
    const granted = wish;
    wish = undefined;
    granted?.();
  }
}
