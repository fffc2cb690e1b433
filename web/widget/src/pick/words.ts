// The page's text as ranges of our own, which leave the app's selection as it is.
import { MASK } from "../capture/tokens.ts";
import { type Box, fromDocument, holds, intoDocument, type Point } from "../geometry.ts";
import { innermostAt } from "./hit.ts";

/** All the words that can be seen in a node, or those of its text nodes that pass the test. */
export function wordsIn(root: Node, isWanted?: (text: Text) => boolean): Range[] {
  return textsIn(root, isWanted).flatMap(wordsOf);
}

/** Punctuation goes with the word that it follows. */
function wordsOf(text: Text): Range[] {
  const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });
  const words: Range[] = [];
  for (const { index, segment, isWordLike } of segmenter.segment(text.data)) {
    if (!segment.trim()) continue;
    const end = index + segment.length;
    const previous = words.at(-1);
    if (!isWordLike && previous?.endOffset === index) previous.setEnd(text, end);
    else words.push(rangeIn(text, index, end));
  }
  return words;
}

export function wordAt(point: Point): Range | undefined {
  const hit = innermostAt(point);
  const local = intoDocument(hit.ownerDocument, point);
  const isUnder = (range: Range) => [...range.getClientRects()].some((box) => holds(box, local));
  return wordsIn(hit.shadowRoot ?? hit, (text) => isUnder(rangeIn(text))).find(isUnder);
}

/** The word on the point's line that is closest to it, for a drag that runs past the text. */
export function wordNear(point: Point): Range | undefined {
  const hit = innermostAt(point);
  const { x, y } = intoDocument(hit.ownerDocument, point);
  const isOnLine = (range: Range) =>
    [...range.getClientRects()].some(({ top, bottom }) => top <= y && y <= bottom);
  const distance = (word: Range) => {
    const { left, right } = word.getBoundingClientRect();
    return Math.max(left - x, x - right, 0);
  };
  return wordsIn(hit.shadowRoot ?? hit, (text) => isOnLine(rangeIn(text)))
    .filter(isOnLine)
    .sort((one, other) => distance(one) - distance(other))[0];
}

/** From one word to another, in either order. A range cannot leave its document or shadow root. */
export function spanning(one: Range, other: Range): Range | undefined {
  if (one.startContainer.getRootNode() !== other.startContainer.getRootNode()) return undefined;
  const isInOrder = one.compareBoundaryPoints(Range.START_TO_START, other) <= 0;
  const [first, last] = isInOrder ? [one, other] : [other, one];
  const range = first.cloneRange();
  range.setEnd(last.endContainer, last.endOffset);
  return range;
}

export function holderOf({ commonAncestorContainer: node }: Range): Element {
  if (node.nodeType === Node.ELEMENT_NODE) return node as Element;
  return node.parentElement ?? (node.getRootNode() as ShadowRoot).host ?? document.body;
}

export function boundsOf(range: Range): Box {
  return fromDocument(holderOf(range).ownerDocument, range.getBoundingClientRect());
}

export function linesOf(range: Range): Box[] {
  const owner = holderOf(range).ownerDocument;
  return piecesOf(range).flatMap((piece) =>
    [...piece.getClientRects()].map((box) => fromDocument(owner, box)),
  );
}

/** What a range says. `toString` would add hidden text and secrets, and run blocks together. */
export function textOf(range: Range, isSensitive: (element: Element) => boolean): string {
  let previousBlock: Element | undefined;
  const parts = piecesOf(range).map((piece) => {
    const holder = holderOf(piece);
    const block = blockOf(holder);
    const gap = block === previousBlock ? "" : " ";
    previousBlock = block;
    return gap + (isSensitive(holder) ? MASK : piece.toString());
  });
  return parts.join("").replace(/\s+/g, " ").trim();
}

function blockOf(element: Element): Element {
  const isInline = getComputedStyle(element).display === "inline";
  return isInline && element.parentElement ? blockOf(element.parentElement) : element;
}

/** A range's share of each text node. */
function piecesOf(range: Range): Range[] {
  return textsIn(range.commonAncestorContainer, (text) => range.intersectsNode(text)).map((text) =>
    rangeIn(
      text,
      text === range.startContainer ? range.startOffset : 0,
      text === range.endContainer ? range.endOffset : text.length,
    ),
  );
}

function textsIn(root: Node, isWanted: (text: Text) => boolean = () => true): Text[] {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts: Text[] = [];
  for (let node: Node | null = root; node; node = walker.nextNode()) {
    if (node.nodeType === Node.TEXT_NODE) texts.push(node as Text);
  }
  return texts.filter((text) => isWanted(text) && rangeIn(text).getClientRects().length);
}

function rangeIn(text: Text, start = 0, end = text.length): Range {
  const range = text.ownerDocument.createRange();
  range.setStart(text, start);
  range.setEnd(text, end);
  return range;
}
