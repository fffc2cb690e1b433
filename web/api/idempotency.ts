/** For an `Idempotency-Key`. Pages on plain HTTP have no `crypto.randomUUID`. */
export function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
