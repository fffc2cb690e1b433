// Finds secrets by their hashes, so that one typed on an earlier page need not be stored.
import { MASK } from "./tokens.ts";

/** A longer secret is known by pieces of this length. */
const LONGEST = 32;
/** A shorter secret is masked only as a whole word, or it would shred ordinary text. */
const DISTINCTIVE = 8;

/** One character: escaped for a URL (twice over, even), for JSON or for HTML, or as it is. */
const SPELT =
  /%[c-f]\w(?:%[89ab]\w)+|%(?:25)?[0-7][\da-f]|\\+(?:u(?:d[89ab]..\\+u)?\w{4}|["/])|\\[\\n]|&#?\w+;|[^]/giu;
const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"' };

export function fingerprintsOf(secret: string): number[] {
  // A secret that looks like an escape is read as one wherever it stands unescaped.
  return [[...secret], charactersOf(secret)[1]].flatMap((characters) =>
    characters.flatMap((_, index) => {
      if (index % LONGEST) return [];
      return characters
        .slice(0, index + LONGEST)
        .slice(-LONGEST)
        .reduce(hashed, 1);
    }),
  );
}

export function maskFingerprinted(text: string, fingerprints: Set<number>): string {
  if (!fingerprints.size) return text;
  const [spellings, characters] = charactersOf(text);
  const isInWord = (index: number) => /[^\W_]/.test(characters[index] ?? "");
  characters.forEach((_, start) => {
    for (let end = start, hash = 1; end < start + LONGEST && characters[end];) {
      hash = hashed(hash, characters[end++]!);
      if (
        fingerprints.has(hash) &&
        (end - start >= DISTINCTIVE || !(isInWord(start - 1) || isInWord(end)))
      ) {
        spellings.fill("\0", start, end);
      }
    }
  });
  return spellings.join("").replace(/\0+/g, MASK);
}

function hashed(hash: number, character: string): number {
  // A form sends a space as a plus.
  return Math.imul(hash + (character === "+" ? 32 : character.charCodeAt(0)), 0x9e3779b1);
}

/** The text's characters as they are spelt, and as they read. */
function charactersOf(text: string): [string[], string[]] {
  const spellings = text.match(SPELT) ?? [];
  return [spellings, spellings.map(unescaped)];
}

function unescaped(spelling: string): string {
  if (!spelling[1]) return spelling;
  if (spelling[0] === "&") return ENTITIES[spelling] ?? "'";
  try {
    return spelling[0] === "%"
      ? decodeURIComponent(spelling.replace(/%25(?=.)/, "%"))
      : (JSON.parse(`"${spelling.replace(/\\+(?=.)/g, "\\")}"`) as string);
  } catch {
    return spelling;
  }
}
