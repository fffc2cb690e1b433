import type { Core } from "../core.ts";
import type { Interceptor } from "../shield.ts";
import { focusedElement, framesOfPage } from "./page.ts";
import { giveFocusBack } from "../ui/focus.ts";

/** Events whose default action would press, edit, select in or leave the app's page. */
const ACTING =
  /^(mouse(down|up)|(aux|dbl)?click|contextmenu|touchend|beforeinput|cut|paste|selectstart|drag(start|over)|drop)$/;

/** The stretch of a report, in which the person's input is ours and the app is left as it stands. */
export class Takeover {
  /** Whoever has the floor: first the picker, then the form. */
  listener?: Interceptor;
  /** Where the app believes the focus to be. */
  readonly appFocus: HTMLElement | undefined;
  private readonly beganByKeyboardInOurs: boolean;
  private readonly ending = new AbortController();
  readonly signal = this.ending.signal;

  constructor(private readonly core: Core) {
    const { shield, surface } = core;
    this.appFocus = focusedElement() ?? shield.lender;
    this.beganByKeyboardInOurs = !!surface.root.querySelector(":focus-visible");
    shield.interceptor = (event, isOurs) => {
      if (!isOurs && event.cancelable && ACTING.test(event.type)) event.preventDefault();
      this.listener?.(event, isOurs);
    };
    for (const { contentDocument } of framesOfPage()) shield.guard(contentDocument);
    shield.guard(surface.host.getRootNode());
    surface.root.classList.add("reporting");
  }

  end(): void {
    const { shield, surface } = this.core;
    this.listener = undefined;
    surface.root.classList.remove("reporting");
    const launcher = surface.root.querySelector<HTMLElement>(".launcher");
    // Still shielded, since the app never heard that the focus had left.
    if (this.beganByKeyboardInOurs && !this.appFocus?.isConnected)
      launcher?.focus({ preventScroll: true });
    else giveFocusBack(surface.root, this.appFocus);
    this.ending.abort();
    shield.interceptor = undefined;
  }
}
