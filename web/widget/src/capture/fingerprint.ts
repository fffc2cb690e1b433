// Recognises a secret that was typed on an earlier page, without having stored it.

/** A length and 24 bits of a rolling hash. */
export type Fingerprint = [length: number, hash: number];

const FACTOR = 0x9e3779b1;
const ESCAPES = /(?:%\w\w)+|\\u\w{4}|\\["\\/]|&#?\w+;/g;
const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"' };

export function fingerprintOf(secret: string): Fingerprint {
  return [secret.length, hashesOf(secret, secret.length).pop()!];
}

/** The pieces of the text, as it stands or unescaped, that have one of these fingerprints. */
export function recognise(text: string, fingerprints: Fingerprint[]): string[] {
  const readings = [text, unescaped(text), unescaped(text.replaceAll("+", " "))];
  return [...new Set(readings)].flatMap((reading) =>
    fingerprints.flatMap(([length, hash]) => {
      const end = hashesOf(reading, length).indexOf(hash, length - 1) + 1;
      return end ? reading.slice(end - length, end) : [];
    }),
  );
}

/** For each position, the hash of the `length` characters that end there. */
function hashesOf(text: string, length: number): number[] {
  const hashes = [];
  for (let end = 0, hash = 0, weight = 1; end < text.length; end++) {
    if (end < length) weight = Math.imul(weight, FACTOR);
    else hash -= Math.imul(text.charCodeAt(end - length), weight);
    hash = Math.imul(hash + text.charCodeAt(end), FACTOR);
    hashes.push(hash >>> 8);
  }
  return hashes;
}

function unescaped(text: string): string {
  return text.replace(ESCAPES, (escape) => {
    if (escape[0] === "&") return ENTITIES[escape] ?? "'";
    try {
      return escape[0] === "%" ? decodeURIComponent(escape) : (JSON.parse(`"${escape}"`) as string);
    } catch {
      return escape;
    }
  });
}
