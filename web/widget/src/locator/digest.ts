import { marksOf, RANK } from "./marks.ts";

/** A short stand-in for page text, which any origin may read in a pin. FNV-1a. */
export function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (const character of text) hash = Math.imul(hash ^ character.codePointAt(0)!, 0x01000193);
  return (hash >>> 0).toString(36);
}

/** Stands for the words of all the twins but one, in their order. */
export function digestOfRest(twins: Element[], place: number): string {
  const wordsOf = (twin: Element) => [...marksOf(twin)].filter(([, rank]) => rank <= RANK.text);
  return digest(twins.map((twin, index) => index !== place && wordsOf(twin)).join());
}
