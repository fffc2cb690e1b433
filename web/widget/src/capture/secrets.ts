// Learns what the page's sensitive fields hold, only so that it can be masked wherever it turns up.
import { fingerprintsOf, maskFingerprinted } from "./fingerprint.ts";
import { isPassword, isSensitive, MASKED_REGION, valueOf } from "./sensitive.ts";
import { maskTokens } from "./tokens.ts";

/** Hidden fields also hold ids, flags and addresses, which are everywhere in ordinary text. */
const TOKEN_LIKE = /^(?!\/|http)\S{12,}$/;
/** A masked region may be a whole screen of text. */
const LONGEST_READ = 512;

/** Adds to `known`, which may already hold the fingerprints of earlier pages. */
export function watchSecrets(known: Set<number>) {
  let field: Element | undefined;
  let unfinished = "";

  function learn(holder: Element, value: string): void {
    const isHidden = holder.matches("[type=hidden],meta");
    if (isHidden ? !TOKEN_LIKE.test(value) : value.length < 3 && !isPassword(holder)) return;
    // A card's number is typed in groups and sent without them.
    const spellings = [value, value.replace(/(\d{4})[ -](?=\d{4})/g, "$1")];
    for (const fingerprint of spellings.flatMap(fingerprintsOf)) known.add(fingerprint);
  }

  function finishAttempt(): void {
    if (field) learn(field, unfinished);
    unfinished = "";
  }

  const mask = (text: string) =>
    maskTokens(
      maskFingerprinted(
        text,
        unfinished ? new Set([...known, ...fingerprintsOf(unfinished)]) : known,
      ),
    );

  return {
    mask,
    /** Masks only while a secret is being typed: its beginnings cannot be recognised later. */
    maskUnfinished: (text: string) => (unfinished ? mask(text) : text),
    /** Reads the sensitive fields around this node, which the app or the browser may have filled. */
    scan(near: Node) {
      finishAttempt();
      const root = near.getRootNode() as ParentNode;
      for (const holder of root.querySelectorAll(
        `input,textarea,meta[name*=srf],${MASKED_REGION}`,
      )) {
        const token = (holder as Partial<HTMLMetaElement>).content;
        if (token || isSensitive(holder))
          learn(holder, token ?? valueOf(holder).trim().slice(0, LONGEST_READ));
      }
    },
    noteInput(typedInto: Element) {
      const value = valueOf(typedInto);
      // One key more or less is the same attempt. Anything else leaves the last one behind.
      if (typedInto !== field || !value.startsWith(unfinished.slice(0, -1))) finishAttempt();
      field = typedInto;
      unfinished = value;
    },
  };
}

export type Secrets = ReturnType<typeof watchSecrets>;
