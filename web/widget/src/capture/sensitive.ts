// Decides which elements hold secrets.
import { hostOf } from "../locator/tree.ts";

export const MASKED_REGION = "[data-loopback-mask]";

/** In a field's `autocomplete`, `name`, `id`, placeholder or label. */
const SECRET_HINT =
  /pass(?:w|code|phrase)|pwd|secret|api.?key|one-time-code|(?:\b|_)(?:pass|pin|otp|token|ccn?|ccnum)(?:\b|_)|card.?n[uo]|credit.?card|cv[cv]|iban|security.?code/i;

// A registered symbol, because each of the widget's bundles has its own copy of this module.
const WAS_PASSWORD = Symbol.for("loopback.password");

type Field = HTMLInputElement & { [WAS_PASSWORD]?: true };

/** A password field stays one after a "show password" button has made it plain text. */
export function isPassword(element: Element): boolean {
  const field = element as Field;
  if (field.type === "password") field[WAS_PASSWORD] = true;
  return !!field[WAS_PASSWORD];
}

/** Whether this is a password, hidden or payment field, or lies in a masked region. */
export function isSensitive(element: Element): boolean {
  const { type, autocomplete, name, id, placeholder, ariaLabel, labels } = element as Field;
  const isEntry =
    element.matches("input,textarea,select") && !/checkbox|radio|submit|button/.test(type);
  return (
    (isEntry &&
      (isPassword(element) ||
        type === "hidden" ||
        SECRET_HINT.test(
          [autocomplete, name, id, placeholder, ariaLabel, labels?.[0]?.textContent].join(),
        ) ||
        /disc/.test(getComputedStyle(element).getPropertyValue("-webkit-text-security")))) ||
    isMasked(element)
  );
}

/** What a field or an editable element holds. */
export function valueOf(element: Element): string {
  return String((element as Partial<Field>).value ?? element.textContent);
}

function isMasked(element: Element | null | undefined): boolean {
  return !!element && (!!element.closest(MASKED_REGION) || isMasked(hostOf(element)));
}
