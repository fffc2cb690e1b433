export const MOST_KEPT = 30;
export const MOST_FILED = 15;

/**
 * Drops old entries until `limit` remain. Failures have a signature, and noise has none: noise
 * cannot push out the last 15 failures, and one that repeats cannot push out one that does not.
 */
export function trim<Entry>(
  entries: Entry[],
  limit: number,
  signatureOf: (entry: Entry) => string | undefined,
): Entry[] {
  while (entries.length > limit) {
    const signatures = entries.map(signatureOf);
    const failures = signatures.filter(Boolean);
    const repeated = (signature: unknown, index: number) =>
      failures.includes(signature as string, index + 1);
    const oldest =
      failures.length > MOST_FILED ? (failures.find(repeated) ?? failures[0]) : undefined;
    entries.splice(signatures.indexOf(oldest), 1);
  }
  return entries;
}
