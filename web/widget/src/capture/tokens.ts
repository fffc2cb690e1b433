// Masks what is a secret by its form or by the name beside it.

export const MASK = "[masked]";

/** Gives the text with `MASK` in place of its secrets. */
export type Mask = (text: string) => string;

const NAME =
  "(?:pass(?:word|wd)(?:\\d|_?confirm\\w*)?|pwd|secret|token|(?:api|access|private|secret).?key|authorization|cookie|session.?id|signature|credential|srf|cv[cv]|card.?number|\\b(?:pass|auth|otp))";

/** Each captures the text that stays. The rest of its match is the secret. */
const FORMS = [
  // In JSON, in JSON within JSON, in an attribute or in an object literal.
  `(${NAME}\\\\*["']? *[:=]\\s*\\[?(\\\\*["']))(?:(?!\\2)\\\\?.)+`,
  `(${NAME}(?:]|%5D)?(?:=|%3D)|[?&#](?:code|key|sig|sid)=(?=[^&\\s]{12}))[^\\s&#"'\\\\<]+`,
  // In prose, a digit tells a secret from the next word.
  `((?:${NAME}"?[: ]|bearer |basic ) ?)(?=[\\w.~+/-]*[\\d=]|[\\w.~+/-]{16})[\\w.~+/=-]{6,}`,
  "(://[^\\s/:@]*:)[^\\s/@]+(?=@)",
  "(/(?:reset|verify|confirm|invit|magic)[\\w-]{0,20}/)[\\w.~=-]{20,}",
  "(\\b)(?:eyJ|sk[_-]|gh[opsu]_|github_pat_|xox\\w-|AKIA|AIza)(?=[\\w.-]*\\d)[\\w.-]{16,}",
].map((form) => RegExp(form, "gi"));

/** What a validator says about a secret's field is no secret: `"password": "is required"`. */
const COMPLAINT =
  /^(?:\S+ )*(?:is|not|must|can't|cannot|should|too|required|invalid|missing|expired|incorrect|wrong)(?:[ .,]|$)/i;

export function maskTokens(text: string): string {
  return FORMS.reduce(
    (masked, form) =>
      masked.replace(form, (whole, kept: string) => {
        const value = whole.slice(kept.length);
        // The search goes on after the value, so one that names another secret cannot be spared.
        return COMPLAINT.test(value) && value.search(form) < 0 ? whole : kept + MASK;
      }),
    text,
  );
}
