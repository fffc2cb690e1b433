// Copies what shows in one part of the viewport. The library is given this copy and never the
// page, so no secret can reach the picture, and none of the app's code runs.
import { type Box, moved, type Point } from "../geometry.ts";
import { canvasStyles, lendsOverflow, pageBackground } from "./backdrop.ts";
import { type Child, childrenOf, isInline, isOutOfFlow, needsBoard } from "./children.ts";
import * as layout from "./layout.ts";
import { leafCopy, maskedCopy, type Secrecy } from "./leaves.ts";
import type { Sheet, Styles } from "./sheet.ts";
import type { Sight } from "./sight.ts";
import { maskTogether } from "./text.ts";
import { isInTopLayer, isTag, isText, numberOf, rangeOver } from "./tree.ts";
import { frameOrigin, viewportOf } from "./viewport.ts";

/** Drawing cannot be split into turns, and this bounds it. */
const MOST_ELEMENTS = 3000;
const LONGEST_TEXT = 100_000;
const VIEWPORT_ORIGIN = { x: 0, y: 0 };
/** All other tags become `div`s, as their computed styles say all that there is to say. */
const KEPT_TAGS = /^(button|fieldset|legend|br|table|caption|thead|tbody|tfoot|tr|td|th|ol|li)$/;

/** What an element takes from those that enclose it. */
interface Scope {
  region: Box;
  /** Where the containing blocks of absolute and of fixed boxes start. */
  absolute: Point;
  fixed: Point;
  /** False inside anything scaled or turned. */
  isMeasurable: boolean;
  /** The text that reads as one with the element's. */
  line: Text[];
  topLayer: Element[];
  backgroundDonor: Element;
}

export class PageCopier {
  constructor(
    private readonly sheet: Sheet,
    private readonly sight: Sight,
    private readonly secrecy: Secrecy,
    private readonly hostTag: string,
  ) {}

  /** A box of the viewport's size, which is filled only within the region. */
  async copyPage(page: Document, region: Box): Promise<Element> {
    const viewport = viewportOf(page);
    const [backgroundDonor, background] = pageBackground(page);
    const scope: Scope = {
      region,
      absolute: VIEWPORT_ORIGIN,
      fixed: VIEWPORT_ORIGIN,
      isMeasurable: true,
      line: [],
      topLayer: [],
      backgroundDonor,
    };
    const whole = { ...layout.onBoard(viewport, VIEWPORT_ORIGIN), ...layout.board("block") };
    // Containment makes it the stacking context and the containing block that a viewport is.
    const layer = (styles: Styles) =>
      this.sheet.create("div", { overrides: { ...whole, contain: "paint", ...styles } });

    const canvas = layer(canvasStyles(page));
    const content = canvas.appendChild(layer(background));
    content.append(await this.copyElement(page.documentElement, scope, VIEWPORT_ORIGIN));
    // The list grows while it is copied, when one dialog holds another.
    for (const source of scope.topLayer) {
      const backdrop = { source, pseudo: "::backdrop", overrides: {}, isBare: true };
      const copy = await this.copyElement(source, scope, VIEWPORT_ORIGIN);
      canvas.appendChild(layer({})).append(this.sheet.create("div", backdrop), copy);
    }
    return canvas;
  }

  /** With `origin` it goes on its parent's board, and otherwise in its parent's flow. */
  private async copyElement(source: Element, scope: Scope, origin?: Point): Promise<Element> {
    const style = getComputedStyle(source);
    const [box, transform] = layout.measure(source, style);
    const { position } = style;
    let place: Styles = {};
    if (isOutOfFlow(position) && scope.isMeasurable) {
      place = { ...layout.pinned(box, scope[position]), ...transform };
    } else if (origin) {
      place = { ...layout.onBoard(box, origin), ...transform };
      if (position === "sticky") place.position = "relative";
    }

    const copy = this.secrecy.isSensitive(source)
      ? maskedCopy(source, box, this.sheet)
      : ((await this.copyFrame(source, style, scope)) ??
        leafCopy(source, this.sheet, this.secrecy) ??
        (await this.copyContainer(source, style, box, scope, origin !== undefined)));
    this.sheet.restyle(copy, place);
    return copy;
  }

  private async copyFrame(source: Element, style: CSSStyleDeclaration, { region }: Scope) {
    const page = isTag(source, "iframe") ? source.contentDocument : null;
    if (!page?.body) return undefined;
    const { x, y } = frameOrigin(source);
    const display = style.display === "inline" ? "inline-block" : style.display;
    // With its overflow hidden, it sits on a line by its bottom edge, as a frame does.
    const overrides = { display, "overflow-x": "hidden", "overflow-y": "hidden" };
    const copy = this.sheet.create("div", { source, overrides, isBare: true });
    copy.append(await this.copyPage(page, moved(region, -x, -y)));
    return copy;
  }

  private async copyContainer(
    source: Element,
    style: CSSStyleDeclaration,
    box: Box,
    outer: Scope,
    isOnBoard: boolean,
  ): Promise<Element> {
    const tag = KEPT_TAGS.test(source.localName) ? source.localName : "div";
    const overrides = isOnBoard ? layout.asBlock(style) : {};
    const copy = this.sheet.create(tag, { source, overrides });
    for (const name of ["colspan", "rowspan"]) {
      if (source.hasAttribute(name)) copy.setAttribute(name, source.getAttribute(name)!);
    }
    if (isTag(source, "li")) copy.setAttribute("value", String(numberOf(source)));
    // The library drops an ellipsis unless the element that it is given overflows.
    if (style.textOverflow === "ellipsis" && source.scrollWidth > source.clientWidth) {
      Object.defineProperty(copy, "scrollWidth", { value: source.scrollWidth });
    }
    // A clamp needs this value, which browsers report as another.
    if (parseInt(style.webkitLineClamp) > 0) overrides.display = "-webkit-box";
    const overflow = lendsOverflow(source) ? "visible" : "hidden";
    if (/auto|scroll|hidden/.test(style.overflow)) {
      Object.assign(overrides, { "overflow-x": overflow, "overflow-y": overflow });
    }
    if (source === outer.backgroundDonor) {
      Object.assign(overrides, { "background-color": "transparent", "background-image": "none" });
    }
    if (tag === "br") outer.line.push(this.sheet.document.createTextNode("\n"));

    const origin = layout.paddingOrigin(box, style);
    const holdsFixed = layout.holdsFixed(style);
    const sharesLine = !isOnBoard && style.display.startsWith("inline");
    const scope: Scope = {
      ...outer,
      absolute: holdsFixed || style.position !== "static" ? origin : outer.absolute,
      fixed: holdsFixed ? origin : outer.fixed,
      isMeasurable: outer.isMeasurable && !layout.isDistorted(style),
      line: sharesLine ? outer.line : [],
    };
    const { children, isCrowded } = await childrenOf(
      source,
      this.sight,
      scope.region,
      this.secrecy.isSensitive,
    );
    const shown = children.filter((child) => this.staysInPlace(child, scope));
    const hasBox = isOnBoard || style.display !== "inline";
    if (scope.isMeasurable && hasBox && (isCrowded || needsBoard(source, style, shown))) {
      const display = isOnBoard ? "block" : style.display;
      Object.assign(overrides, layout.sized(box), layout.board(display));
      await this.fillBoard(copy, source, shown, scope, origin);
    } else {
      await this.fillFlow(this.scrolledPart(copy, source), shown, scope);
      if (isOnBoard) this.dropEscapedMargin(copy, box);
    }
    if (!sharesLine) maskTogether(scope.line, this.secrecy.mask);
    return copy;
  }

  private staysInPlace({ node }: Child, { topLayer }: Scope): boolean {
    if (isText(node)) return true;
    if (node.localName === this.hostTag) return false;
    if (!isInTopLayer(node)) return true;
    topLayer.push(node);
    return false;
  }

  private async fillBoard(
    copy: Element,
    source: Element,
    children: Child[],
    scope: Scope,
    origin: Point,
  ): Promise<void> {
    let run: Child[] = [];
    const endRun = async () => {
      if (run.length > 0) copy.append(await this.copyRun(run, source, scope, origin));
      run = [];
    };
    for (const child of children) {
      const { node } = child;
      if (isText(node) || isInline(child)) {
        if (run.length > 0 || !isText(node) || node.data.trim()) run.push(child);
        continue;
      }
      await endRun();
      if (this.hasRoomFor(node) && (await this.sight.reaches(node, scope.region))) {
        copy.append(await this.copyElement(node, scope, origin));
      }
    }
    await endRun();
  }

  /** Text and inline elements between blocks, which flow in a box of their own. */
  private async copyRun(run: Child[], parent: Element, scope: Scope, origin: Point) {
    const ranges = run.map(({ node }) => rangeOver(node));
    const copy = this.sheet.create("div", {
      overrides: layout.linesOnBoard(ranges, parent, origin),
    });
    await this.fillFlow(copy, run, scope);
    scope.line.push(this.sheet.document.createTextNode("\n"));
    return copy;
  }

  private async fillFlow(copy: Element, children: Child[], scope: Scope): Promise<void> {
    for (const { node } of children) {
      if (!isText(node)) {
        if (this.hasRoomFor(node)) copy.append(await this.copyElement(node, scope));
      } else {
        // Masked before it is cut, since half a token is not known for one.
        const isLong = node.length > LONGEST_TEXT;
        const text = isLong ? this.secrecy.mask(node.data.slice(0, 2 * LONGEST_TEXT)) : node.data;
        const shortened = this.sheet.document.createTextNode(text.slice(0, LONGEST_TEXT));
        scope.line.push(copy.appendChild(shortened));
      }
    }
  }

  /** A first child's margin can lie outside its parent, but not once that is on a board. */
  private dropEscapedMargin(copy: Element, parent: Box): void {
    for (const child of copy.children) {
      const top = this.sheet.looks.get(child)?.source?.getBoundingClientRect().y;
      if (top === parent.y) this.sheet.restyle(child, { "margin-top": "0" });
    }
  }

  /** A copy cannot be scrolled, so what flows in it is shifted. */
  private scrolledPart(copy: Element, source: Element): Element {
    const { scrollLeft, scrollTop } = source;
    if ((!scrollLeft && !scrollTop) || lendsOverflow(source)) return copy;
    const shift = { "margin-top": layout.px(-scrollTop), "margin-left": layout.px(-scrollLeft) };
    const overrides = { ...shift, "margin-right": layout.px(scrollLeft) };
    return copy.appendChild(this.sheet.create("div", { overrides }));
  }

  private hasRoomFor(element: Element): boolean {
    return this.sheet.looks.size < MOST_ELEMENTS || this.sight.essential.has(element);
  }
}
