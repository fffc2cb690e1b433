import type { Mask } from "../capture/tokens.ts";

type Piece = Pick<Text, "data">;

/** Masks text nodes that read as one, since a token and its name may be in different nodes. */
export function maskTogether(nodes: Piece[], mask: Mask): void {
  const whole = nodes.map((node) => node.data).join("");
  const masked = mask(whole);
  if (masked !== whole) replaceDifference(nodes, whole, masked);
  // Joined to its neighbour, a token may not have looked like one.
  if (nodes.length > 1) for (const node of nodes) node.data = mask(node.data);
}

/** Keeps the unchanged start and end in their nodes, and so in their styles. */
function replaceDifference(nodes: Piece[], before: string, after: string): void {
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;

  let start = 0;
  for (const node of nodes) {
    const end = start + node.data.length;
    const middle = start <= head && head < end ? after.slice(head, after.length - tail) : "";
    const kept = before.slice(Math.max(start, before.length - tail), end);
    node.data = before.slice(start, Math.min(end, head)) + middle + kept;
    start = end;
  }
}
