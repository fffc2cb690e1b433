/** A shorter secret is masked only as a whole word, or it would shred ordinary text. */
const DISTINCTIVE_LENGTH = 8;

// An escape ends a word too, and an origin's digits and names are never the secret.
const WORD_START = "(?<=^|[\\W_]|%\\w\\w|\\\\[nt])(?<!://[\\w.:-]{0,99})";
const WORD_END = "(?![^\\W_])";

/** Matches these secrets as they are, or escaped for a URL, JSON or HTML. */
export function patternFor(secrets: Iterable<string>): RegExp {
  const patterns = [...secrets]
    // A secret that begins another must not leave the other's end behind.
    .sort((a, b) => b.length - a.length)
    .map((secret) => {
      const pattern = secret.replace(/\W/gu, spellingsOf);
      return secret.length < DISTINCTIVE_LENGTH ? WORD_START + pattern + WORD_END : pattern;
    });
  return RegExp(patterns.join("|") || "(?!)", "g");
}

function spellingsOf(character: string): string {
  const inUrl = [...new TextEncoder().encode(character)]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .map((hex) => `%(?:25)?(?:${hex}|${hex.toUpperCase()})`)
    .join("");
  const literal = character === " " ? "[ +]" : `\\${character}`;
  return `(?:&#?\\w+;|${inUrl}|(?:\\\\{1,2}u\\w{4}){${character.length}}|\\\\{0,3}${literal})`;
}
