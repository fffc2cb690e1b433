// Decides which elements hold secrets.

export const MASKED_REGION = "[data-loopback-mask]";

const PASSWORD_HINT =
  /passw|passcode|passphrase|pwd|secret|api.?key|one-time-code|(?:\b|_)(?:pass|pin|otp|token)(?:\b|_)/i;
const PAYMENT_HINT = /\bcc-|card.?n(?:um|o\b)|credit.?card|cv[cv]|iban|security.?code/i;

// A registered symbol, because each of the widget's bundles has its own copy of this module.
const WAS_PASSWORD = Symbol.for("loopback.password");

type Field = HTMLInputElement & { [WAS_PASSWORD]?: true };

/** A password field stays one after a "show password" button has made it plain text. */
export function isPassword(element: Element): boolean {
  const field = element as Field;
  if (field.type === "password") field[WAS_PASSWORD] = true;
  return field[WAS_PASSWORD] ?? isNamed(field, PASSWORD_HINT);
}

/** Whether this is a password, hidden or payment field, or lies in a masked region. */
export function isSensitive(element: Element): boolean {
  const field = element as Field;
  return (
    isPassword(field) || field.type === "hidden" || isNamed(field, PAYMENT_HINT) || isMasked(field)
  );
}

/** What a field or an editable element holds. */
export function valueOf(element: Element): string {
  const { value, textContent } = element as Field;
  return typeof value === "string" ? value : textContent;
}

function isNamed(field: Field, hint: RegExp): boolean {
  return (
    field.matches(
      "input:not([type=checkbox],[type=radio],[type=submit],[type=button]),textarea,select",
    ) && hint.test([field.autocomplete, field.name, field.id].join())
  );
}

function isMasked(element: Element): boolean {
  const outer =
    (element.getRootNode() as ShadowRoot).host ?? element.ownerDocument.defaultView?.frameElement;
  // A detached link is its own root, and its `host` is a string.
  return !!element.closest(MASKED_REGION) || (!!outer?.closest && isMasked(outer));
}
