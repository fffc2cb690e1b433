import type { Draft, Words } from "../form/draft.ts";

export interface Upload {
  /** Lets the hub know a second sending of the file. */
  key: string;
  file: File;
}

/** A report that the person has sent, until the hub has all of it. */
export interface Parcel {
  /** With `words`, what goes back to the person after a refusal. */
  draft: Draft;
  words: Words;
  /** Fixed once, because the hub knows a second sending by its key and its bytes together. */
  body: string;
  /** The files that have yet to arrive. */
  uploads: Upload[];
  /** Set once the report itself has arrived. */
  receipt?: { id: string; secret: string };
  /** Why the hub will not have it. */
  refusal?: string;
}
