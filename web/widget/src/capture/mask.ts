// Takes secrets out of captured text.

const MASK = "[masked]";
/** Masking anything shorter would shred ordinary text. */
const SHORTEST_SECRET = 4;

const SECRET_NAME = "(?:password|passwd|pwd|secret|token|api[_-]?key|authorization)";
const NAMED_SECRETS = [
  new RegExp(`(${SECRET_NAME}=)[^\\s&#"'\\\\]+`, "gi"),
  new RegExp(`(${SECRET_NAME}"\\s*:\\s*")(?:[^"\\\\]|\\\\.)+`, "gi"),
  /(Bearer )[\w.~+/=-]{16,}/g,
  /(:\/\/[^\s/:@]+:)[^\s/@]+(?=@)/g,
];

/** Masks the given passwords however they are encoded, and values whose name marks a secret. */
export function mask(text: string, passwords: string[]): string {
  const spellings = passwords
    .filter((password) => password.length >= SHORTEST_SECRET)
    .flatMap(spellingsOf)
    // A password that begins another must not leave the other's end behind.
    .sort((a, b) => b.length - a.length);
  for (const spelling of spellings) text = text.replaceAll(spelling, MASK);
  for (const pattern of NAMED_SECRETS) text = text.replace(pattern, `$1${MASK}`);
  return text;
}

function spellingsOf(password: string): string[] {
  const inForm = new URLSearchParams({ "": password }).toString().slice(1);
  const inText = password.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  return [
    password,
    JSON.stringify(password).slice(1, -1),
    inForm,
    // By way of the form's spelling, because these two throw on half a surrogate pair.
    ...[encodeURIComponent, encodeURI].map((encode) =>
      encode(decodeURIComponent(inForm.replaceAll("+", " "))),
    ),
    inText,
    inText.replaceAll('"', "&quot;"),
  ];
}
