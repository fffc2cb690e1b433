/** Replaces a method by a wrapper, which must pass its receiver and arguments to the original. */
export function patch<Owner, Name extends keyof Owner>(
  owner: Owner,
  name: Name,
  wrap: (original: Owner[Name]) => Owner[Name],
): void {
  const original = owner[name];
  if (typeof original === "function") owner[name] = wrap(original);
}
