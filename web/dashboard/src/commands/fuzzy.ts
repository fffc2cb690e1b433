/** The entries whose text fits what was typed, best first. Equal fits keep their order. */
export function rank<Entry>(entries: Entry[], typed: string, textOf: (entry: Entry) => string) {
  const words = fold(typed).split(/\s+/).filter(Boolean);
  return entries
    .map((entry) => {
      const text = fold(textOf(entry));
      return { entry, cost: words.reduce((sum, word) => sum + costOf(word, text), 0) };
    })
    .filter(({ cost }) => cost < Infinity)
    .sort((a, b) => a.cost - b.cost)
    .map(({ entry }) => entry);
}

function fold(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

function costOf(word: string, text: string): number {
  if (text.startsWith(word)) return 0;
  const parts = text.split(/[^\p{L}\p{N}]+/u);
  if (parts.some((part) => part.startsWith(word))) return 1;
  if (text.includes(word)) return 2;
  if (abbreviates(word, parts)) return 3;
  return parts.some((part) => skipsLetters(word, part)) ? 4 : Infinity;
}

/** "gtq" and "goqu" abbreviate "go to queue": beginnings of its words, in order. */
function abbreviates(word: string, parts: string[]): boolean {
  let reached = new Set([0]);
  for (const part of parts) {
    const next = new Set(reached);
    for (const from of reached) {
      for (let i = 0; i < part.length && part[i] === word[from + i]; i++) next.add(from + i + 1);
    }
    reached = next;
  }
  return reached.has(word.length);
}

/** "svrty" is "severity" with letters left out. */
function skipsLetters(word: string, part: string): boolean {
  if (word[0] !== part[0]) return false;
  let found = 0;
  for (let i = 0; i < part.length; i++) if (part[i] === word[found]) found++;
  return found === word.length;
}
