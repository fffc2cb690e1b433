// Keeps the widget's events from the app. Listeners on the window hear an event in the order that
// they were added, so ours are added at start-up, before there is anything to hide.
import { listen } from "./contain.ts";

export const HOST_TAG = "loopback-widget";

const EVENTS =
  "pointerdown pointerup pointermove pointerover pointerout pointerenter pointerleave pointercancel gotpointercapture lostpointercapture mousedown mouseup mousemove mouseover mouseout mouseenter mouseleave click dblclick auxclick contextmenu wheel touchstart touchmove touchend touchcancel keydown keypress keyup beforeinput textInput input compositionstart compositionupdate compositionend copy cut paste select selectstart selectionchange dragstart dragenter dragover dragleave drop focus blur focusin focusout";

/** Hears an event that the app will not. One that `isOurs` goes on to our own controls. */
export type Interceptor = (event: Event, isOurs: boolean) => void;

export class Shield {
  /** While it is set, all that the person does goes here and not to the app. */
  interceptor?: Interceptor;
  /** The app's element that lost the focus to us, and has not been told. */
  lender?: HTMLElement;
  #isPressingOurs = false;
  readonly #isKeyHidden: Record<string, boolean> = {};
  readonly #guarded = new WeakSet<Node>();

  constructor() {
    this.guard(document);
  }

  /** Whether the person is picking or writing a report. */
  get isActive(): boolean {
    return !!this.interceptor;
  }

  /** Also screens a frame's document or a shadow root, for events that never reach our window. */
  guard(root: Node | null | undefined): void {
    if (!root || this.#guarded.has(root)) return;
    this.#guarded.add(root);
    for (const type of EVENTS.split(" ")) {
      // Scrolling never waits for us.
      listen((root as Document).defaultView ?? root, type, (event) => this.#screen(event), {
        capture: true,
        passive: /wheel|touch[sm]/.test(type),
      });
    }
  }

  #screen(event: Event): void {
    const { type, code } = event as KeyboardEvent;
    const path = event.composedPath();
    const target = path[0] as HTMLElement & Partial<Window>;
    const host = path.find(isHost) as Element | undefined;
    // What the app's scripts dispatch is the app's own business.
    const interceptor = host || event.isTrusted ? this.interceptor : undefined;
    let isHidden = !!(host ?? interceptor);

    // A key comes up for whoever heard it go down: the hotkey's Shift for the app, Enter for us.
    if (type === "keydown") this.#isKeyHidden[code] = isHidden;
    if (type === "keyup") {
      isHidden = this.#isKeyHidden[code] ?? isHidden;
      delete this.#isKeyHidden[code];
    }
    // Not every press ends where we hear it, but the pointer then moves.
    if (/^mouse(down|up|move)/.test(type)) this.#isPressingOurs = !!host && type === "mousedown";
    // The focus is followed into frames, and into a shadow root whose dialog we sit in.
    this.guard(host?.getRootNode());
    if (target.window === path[0]) {
      this.guard((target.document?.activeElement as HTMLIFrameElement | null)?.contentDocument);
    }
    if (!host && /focus|blur/.test(type)) {
      // Menus close, and traps pull back, when they hear that the focus has left.
      const isForUs = this.#isPressingOurs || isHost((event as FocusEvent).relatedTarget);
      if (isForUs && target.localName && /blur|out/.test(type)) this.lender = target;
      isHidden ||= this.#isPressingOurs || target === this.lender;
      if (type === "focusin") this.lender = undefined;
    }

    if (isHidden) event.stopImmediatePropagation();
    // The press then takes the focus from where the app believes it to be.
    else if (type === "pointerdown") this.lender?.focus({ preventScroll: true });
    interceptor?.(event, !!host);
    if (isHidden && host && host !== target) relay(event, target);
  }
}

function isHost(target: EventTarget | null): boolean {
  return (target as Element | null)?.localName === HOST_TAG;
}

/**
 * Gives our controls a copy that cannot leave the shadow root. It is a plain `Event`, so the
 * browser acts on the original alone.
 */
function relay(event: Event, target: EventTarget): void {
  const copy = new Event(event.type, { bubbles: event.bubbles, cancelable: event.cancelable });
  for (const key in event) {
    if (!(key in copy)) Reflect.set(copy, key, Reflect.get(event, key));
  }
  const { key, isComposing } = event as KeyboardEvent;
  // Escape would close the app's dialog along with ours.
  if (!target.dispatchEvent(copy) || (key === "Escape" && !isComposing)) event.preventDefault();
}
