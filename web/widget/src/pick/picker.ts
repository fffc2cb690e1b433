import type { Core } from "../core.ts";
import { type Point, pointOf } from "../geometry.ts";
import { clip, counted } from "../text.ts";
import { styleSheet } from "../ui/dom.ts";
import { AreaTool } from "./area-tool.ts";
import type { Choice, Tool } from "./choice.ts";
import { ElementTool } from "./element-tool.ts";
import { Glass } from "./glass.ts";
import type { Highlight } from "./highlight.ts";
import { elementAt } from "./hit.ts";
import { CONTROLS, focusedElement, isOurs } from "./page.ts";
import type { Takeover } from "./takeover.ts";
import { TextTool } from "./text-tool.ts";
import { type Mode, modeForKey, Toolbar } from "./toolbar.ts";
import { textOf, wordAt } from "./words.ts";

/** A press that moves less than this is a click by an unsteady hand. */
const DRAG_DISTANCE = 10;
const BROWSER_KEYS = /^(Page|Home|End|F\d)/;

/** Turns the person's pointer and keys into a choice, with the tool of the current mode. */
export class Picker {
  /** Nothing, if the person gave up. */
  readonly picked: Promise<Choice | undefined>;
  private finish!: (choice?: Choice) => void;
  private readonly elements: ElementTool;
  private readonly glass: Glass;
  private readonly toolbar = new Toolbar({
    setMode: (mode) => this.setMode(mode),
    confirm: () => this.confirm(),
    cancel: () => this.finish(),
  });
  private mode: Mode = "element";
  private tool: Tool;
  private press?: { at: Point; isDrag: boolean };

  constructor(
    private readonly core: Core,
    takeover: Takeover,
    private readonly highlight: Highlight,
  ) {
    const picking = new AbortController();
    const cursor = styleSheet("*{cursor:crosshair!important}");
    this.picked = new Promise((resolve) => {
      this.finish = (choice) => {
        takeover.listener = undefined;
        document.adoptedStyleSheets = document.adoptedStyleSheets.filter((s) => s !== cursor);
        picking.abort();
        this.toolbar.element.remove();
        resolve(choice);
      };
    });
    this.tool = this.elements = new ElementTool(takeover.appFocus ?? hoveredElement());
    this.glass = new Glass(picking.signal);
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, cursor];
    core.surface.root.append(this.glass.element, this.toolbar.element);
    takeover.listener = (event) => this.hear(event);

    this.offerSelection();
    this.render();
    // Keys that are pressed inside a frame might never reach us.
    const focused = focusedElement();
    if (focused?.ownerDocument !== document || focused.localName === "iframe") {
      this.toolbar.element.focus({ preventScroll: true });
    }
  }

  private get isAiming(): boolean {
    return this.mode === "element" || this.mode === "several";
  }

  /** What the pointer or the keys are on, which may not be among what is chosen. */
  private get aim(): Element | undefined {
    return this.isAiming ? this.elements.aim : undefined;
  }

  /** Text that is selected already needs only confirming. A click on an element still picks that. */
  private offerSelection(): void {
    const selection = (focusedElement()?.ownerDocument ?? document).getSelection();
    if (!selection?.rangeCount || selection.isCollapsed) return;
    const tool = new TextTool();
    tool.choose(selection.getRangeAt(0));
    if (!this.quote(tool.choice)) return;
    this.tool = tool;
    this.elements.aim = undefined;
  }

  private hear(event: Event): void {
    const path = event.composedPath();
    const isOnToolbar = path.includes(this.toolbar.element);
    const pointer = event as PointerEvent;
    if (event.type === "keydown") {
      this.onKey(event as KeyboardEvent, isOnToolbar && path[0] !== this.toolbar.element);
    } else if (event.type === "pointercancel") this.press = undefined;
    else if (!pointer.isPrimary || (isOnToolbar && !this.press)) return;
    else if (event.type === "pointerdown") this.onPress(pointer);
    else if (event.type === "pointermove") this.onMove(pointer);
    // Not `click`, which a disabled control never gets.
    else if (event.type === "pointerup") this.onRelease(pointer);
  }

  private onPress(event: PointerEvent): void {
    if (event.button !== 0 || isOnScrollbar(event)) return;
    this.press = { at: pointOf(event), isDrag: false };
    if (this.mode === "element") this.tool = this.elements;
    this.onMove(event);
  }

  private onMove(event: PointerEvent): void {
    const { press } = this;
    const point = pointOf(event);
    if (press && !press.isDrag && distance(press.at, point) > DRAG_DISTANCE) {
      press.isDrag = true;
      // A finger that moves is scrolling.
      if (this.mode === "element" && event.pointerType !== "touch") {
        const isOnText = wordAt(press.at) && !elementAt(press.at).closest(CONTROLS);
        this.setMode(isOnText ? "text" : "area");
      }
    }
    if (press?.isDrag) this.tool.drag?.(press.at, point);
    else if (this.isAiming) this.elements.hover(point);
    this.render();
  }

  private onRelease(event: PointerEvent): void {
    const { press, tool } = this;
    this.press = undefined;
    if (!press || (press.isDrag && !tool.drag)) return;
    if (press.isDrag) tool.drag?.(press.at, pointOf(event));
    else tool.tap?.(pointOf(event));

    const isAdding = this.mode === "several" || (this.mode === "element" && event.shiftKey);
    if (isAdding) this.toggleMark();
    else this.confirm();
    this.render();
  }

  private onKey(event: KeyboardEvent, isOnButton: boolean): void {
    const { key, shiftKey } = event;
    const pressesButton = isOnButton && (key === "Enter" || key === " ");
    if (pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
    if (BROWSER_KEYS.test(key)) return;
    event.preventDefault();

    const mode = modeForKey(key);
    if (key === "Escape") return this.finish();
    // The Enter that began the picking may still be down.
    if (key === "Enter") return event.repeat ? undefined : this.confirm();
    if (mode) this.setMode(mode, this.aim ?? this.tool.choice?.element);
    else if (key === " ") this.toggleMark();
    else {
      if (this.mode === "element") this.tool = this.elements;
      this.tool.key(key, shiftKey);
    }
    this.render();
    this.toolbar.announce(this.describe());
  }

  private setMode(mode: Mode, start?: Element): void {
    this.mode = mode;
    if (mode !== "several") this.elements.marked = [];
    const drawing = mode === "text" ? new TextTool() : mode === "area" ? new AreaTool() : undefined;
    if (start) drawing?.startOn(start);
    this.tool = drawing ?? this.elements;
    this.glass.coverAll(!!drawing);
    this.render();
  }

  private toggleMark(): void {
    if (this.tool !== this.elements) return;
    this.mode = "several";
    this.elements.toggleMark();
  }

  private confirm(): void {
    const { choice } = this.tool;
    if (choice?.element.isConnected) this.finish(choice);
  }

  private render(): void {
    this.highlight.show(this.tool.choice, this.aim);
    this.toolbar.show(this.mode, this.press?.isDrag ? undefined : this.summary());
  }

  private summary(): string | undefined {
    const { choice } = this.tool;
    const { marked, isFull } = this.elements;
    if (choice?.area) return `An area of ${choice.area.width} × ${choice.area.height}`;
    if (choice?.range) return `“${clip(this.quote(choice), 60)}”`;
    if (!marked.length) return undefined;
    return `${counted(marked.length, "element")} chosen${isFull ? ", the most" : ""}`;
  }

  private quote(choice: Choice | undefined): string {
    return choice?.range ? textOf(choice.range, this.core.recorder.isSensitive) : "";
  }

  private describe(): string {
    const { aim } = this;
    if (!aim) return "";
    const text = aim.getAttribute("aria-label") ?? aim.getAttribute("alt") ?? aim.textContent;
    return [...this.highlight.nameOf(aim), clip(text.trim(), 80)].filter(Boolean).join(", ");
  }
}

function hoveredElement(): Element | undefined {
  const hovered = [...document.querySelectorAll("body :hover")].at(-1);
  return hovered && !isOurs(hovered) ? hovered : undefined;
}

function isOnScrollbar(event: PointerEvent): boolean {
  const target = event.composedPath()[0] as Element;
  const { clientWidth, clientHeight, scrollWidth, scrollHeight } = target;
  const isPage = target.localName === "html";
  if (!isPage && !/auto|scroll/.test(getComputedStyle(target).overflow)) return false;
  // Not `offsetX`, which seen from the window is measured from a shadow host.
  const { left, top } = isPage ? { left: 0, top: 0 } : target.getBoundingClientRect();
  const [x, y] = [event.clientX - left - target.clientLeft, event.clientY - top - target.clientTop];
  return (
    (scrollHeight > clientHeight && x >= clientWidth) ||
    (scrollWidth > clientWidth && y >= clientHeight)
  );
}

function distance(one: Point, other: Point): number {
  return Math.hypot(one.x - other.x, one.y - other.y);
}
