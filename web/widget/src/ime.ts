/**
 * Whether the key belongs to an input method. Safari ends a composition before the keydown that
 * ends it, and marks that key with 229 alone.
 */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}
