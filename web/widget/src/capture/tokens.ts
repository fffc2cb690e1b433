// Masks what is a secret by its form or by the name beside it.

export const MASK = "[masked]";

const NAME =
  "(?:passw(?:or)?d(?:\\d|_?confirm\\w*)?|pwd|secret|token|(?:api|access|private|secret)[_-]?key|authorization|cookie|session[_-]?id|signature|credential|[cx]srf\\w*|cv[cv]|card[_-]?number|\\b(?:pass|auth|otp|jwt))";

/** Each has the text that stays, and then the secret. */
const FORMS = [
  /(\b(?:bearer|basic)(?: |%20))((?=\S+[\d=])[\w.~+/=-]{8,})/gi,
  RegExp(
    `(${NAME}(?:]|%5D)?(?:=|%3D)|[?&#](?:code|key|sig|sid|session)=(?=[^&\\s]{12}))([^\\s&#"'\\\\<]+)`,
    "gi",
  ),
  // In JSON, in JSON within JSON, in an attribute or in an object literal.
  RegExp(`(${NAME}\\\\*["']?\\s*[:=]\\s*\\[?(\\\\*["']))((?:(?!\\2)(?:\\\\.|.))+)`, "gi"),
  RegExp(`(${NAME}"?[:= ] ?)((?=[\\w.~+/=-]*\\d)[\\w.~+/=-]{6,})`, "gi"),
  /(:\/\/[^\s/:@]*:)([^\s/@]+)(?=@)/g,
  /(\/(?:reset|verify|confirm|invit|magic|token)[\w-]{0,20}\/)([\w.~=-]{20,})/gi,
  /(\b)(eyJ[\w-]{8,}\.[\w.-]{8,}|(?:[sr]k[_-]|gh[opsu]_|github_pat_|xox\w-|AKIA|AIza)(?=[\w-]*[\dA-Z])[\w-]{16,})/g,
];

/** What a validator says about a secret's field is no secret: `"password": "is required"`. */
const COMPLAINT =
  /^(?:\[masked|(?:[\p{L}\d',]+ )*(?:is|not|must|can't|cannot|should|too|required|invalid|missing|expired|incorrect|wrong|string|number)(?:[ .,]|$))/iu;

export function maskTokens(text: string): string {
  for (const form of FORMS) {
    text = text.replace(form, (whole, kept: string) =>
      COMPLAINT.test(whole.slice(kept.length)) ? whole : kept + MASK,
    );
  }
  return text;
}
