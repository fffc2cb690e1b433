// Reads compiled JSX, such as `jsxDEV("li", { id: "a" }, …)`, as far as it is made of literals.
import tokenize from "js-tokens";

export interface Call {
  kind: "call";
  /** Where its callee's name is in the code. */
  offset: number;
  /** Where its arguments open. */
  argumentsOffset: number;
  isNested: boolean;
  arguments: Shape[];
}

export type Shape =
  | Call
  | { kind: "literal"; value: string | number }
  | { kind: "array"; items: Shape[] }
  | { kind: "object"; members: Map<string, Shape>; isOpen: boolean }
  | { kind: "unknown" };

/** A token, or a bracket with everything up to its match. */
interface Piece {
  text: string;
  offset: number;
  inside?: Piece[];
}

const UNKNOWN: Shape = { kind: "unknown" };
const CALLEE = /^"?_?jsx(s|DEV)?\d*"?$/;
const IGNORED = /WhiteSpace|LineTerminator|Comment/;

/** Every JSX call in the code, outer ones first. `start` is added to their offsets. */
export function callsIn(code: string, start = 0): Call[] {
  const calls: Call[] = [];
  const visit = (pieces: Piece[], isNested: boolean) => {
    pieces.forEach((piece, index) => {
      const call = callOf(pieces[index - 1], piece);
      if (call) calls.push({ ...call, isNested });
      if (piece.inside) visit(piece.inside, isNested || Boolean(call));
    });
  };
  visit(piecesOf(code, start), false);
  return calls;
}

function piecesOf(code: string, offset: number): Piece[] {
  const open: Piece[][] = [[]];
  for (const { type, value } of tokenize(code)) {
    const piece: Piece = { text: value, offset };
    offset += value.length;
    if (IGNORED.test(type)) continue;
    if (/^[)\]}]$/.test(value)) {
      if (open.length > 1) open.pop();
      continue;
    }
    open.at(-1)!.push(piece);
    if (/^[([{]$/.test(value)) open.push((piece.inside = []));
  }
  return open[0]!;
}

function callOf(callee: Piece | undefined, list: Piece): Call | undefined {
  // Bundlers write `(0, runtime.jsxDEV)(…)` or `(0, runtime["jsxDEV"])(…)`.
  let name = list.text === "(" ? callee : undefined;
  while (name?.inside) name = name.inside.at(-1);
  if (!name || !CALLEE.test(name.text)) return undefined;
  return {
    kind: "call",
    offset: name.offset,
    argumentsOffset: list.offset,
    isNested: true,
    arguments: split(list).map(shapeOf),
  };
}

function shapeOf(pieces: Piece[]): Shape {
  const [first, second] = pieces;
  if (second && pieces.length === 2) return callOf(first, second) ?? UNKNOWN;
  if (!first || second) return UNKNOWN;
  if (first.text === "{") return objectOf(first);
  if (first.text === "[") {
    const items = split(first);
    const hasSpread = items.some(([start]) => start?.text === "...");
    return hasSpread ? UNKNOWN : { kind: "array", items: items.map(shapeOf) };
  }
  if (/^\d+$/.test(first.text)) return { kind: "literal", value: Number(first.text) };
  // A string with escapes is left unknown.
  const text = /^(["'])([^\\]*)\1$/.exec(first.text)?.[2];
  return text === undefined ? UNKNOWN : { kind: "literal", value: text };
}

function objectOf(object: Piece): Shape {
  const members = new Map<string, Shape>();
  let isOpen = false;
  for (const [key, , ...value] of split(object)) {
    if (key!.text === "..." || key!.inside) {
      // A spread may replace whatever came before it.
      for (const name of members.keys()) members.set(name, UNKNOWN);
      isOpen = true;
    } else members.set(key!.text.replace(/^["']|["']$/g, ""), shapeOf(value));
  }
  return { kind: "object", members, isOpen };
}

function split({ inside = [] }: Piece): Piece[][] {
  const parts: Piece[][] = [[]];
  for (const piece of inside) {
    if (piece.text === ",") parts.push([]);
    else parts.at(-1)!.push(piece);
  }
  return parts.filter((part) => part.length > 0);
}
