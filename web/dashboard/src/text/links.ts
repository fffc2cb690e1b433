// The one place that decides whether a user's text may become a link.

/** The URL to link to, if the text is an absolute http or https URL. */
export function webUrl(text: string): string | undefined {
  if (!/^https?:\/\//i.test(text)) return undefined;
  try {
    return new URL(text).href;
  } catch {
    return undefined;
  }
}

/** Splits prose into pieces that join up to it again, with each URL as a piece of its own. */
export function splitAtUrls(text: string): string[] {
  // Brackets count only in pairs, and closing punctuation belongs to the sentence.
  const url = /(\bhttps?:\/\/(?:[^\s<>"`()，。、]|\([^\s<>"`()]*\))+(?<![.,;:!?'\]]))/i;
  return text.split(url).filter(Boolean);
}
