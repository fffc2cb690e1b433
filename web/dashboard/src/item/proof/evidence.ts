// What an item's replays mean for it, by the rules of `Item::fix_among` in the hub.
import type { Attachment, Item, Proof } from "@loopback/api";

/** The latest replay that decided anything. */
function decisive({ proofs }: Item): Proof | undefined {
  return proofs?.findLast((proof) => !proof.evidence_only && proof.outcome !== "inconclusive");
}

/** Whether the item has been reopened since. A failure that still stands may be why it was. */
export function isOutdated(item: Item, proof: Proof): boolean {
  if (proof.outcome === "still_failing" && proof === decisive(item)) return false;
  return !!item.reopened_at && proof.created_at <= item.reopened_at;
}

/** The replay behind the item's present status. */
export function presentFix(item: Item): Proof | undefined {
  const proof = decisive(item);
  const isFixed = item.status === "fixed" || item.status === "verified";
  return isFixed && proof?.outcome === "fixed" && !isOutdated(item, proof) ? proof : undefined;
}

/** The latest replay, if it passed on another copy of the app, such as a worktree's. */
export function fixElsewhere(item: Item): Proof | undefined {
  const proof = item.proofs?.at(-1);
  const hasPassed = proof?.evidence_only && proof.outcome === "fixed";
  return hasPassed && !isOutdated(item, proof) ? proof : undefined;
}

/** Whether a fix rests on nothing but an agent's word, or on checks that an agent chose. */
export function awaitsVerdict({ status, verified_by: grounds }: Item): boolean {
  return status === "fixed" || grounds === "claim";
}

/** Whether an agent called it verified although the latest replay that decided anything had failed. */
export function isClaimedAgainstReplay(item: Item): boolean {
  return item.verified_by === "claim" && decisive(item)?.outcome === "still_failing";
}

export function reportedScreenshot(item: Item): Attachment | undefined {
  const first = item.attachments?.[0];
  return first?.intent === "reference" && first.name.startsWith("screenshot.") ? first : undefined;
}

/** The id of the picture that came with the report, or else that of an earlier replay that failed. */
export function pictureBefore(item: Item, proof: Proof): string | undefined {
  const reported = reportedScreenshot(item);
  if (reported) return reported.id;
  return item.proofs?.findLast(
    (other) =>
      other.outcome === "still_failing" &&
      !other.evidence_only &&
      other.created_at < proof.created_at,
  )?.screenshot;
}

export function filesBesidesProofs({ attachments = [], proofs = [] }: Item): Attachment[] {
  return attachments.filter(({ id }) => !proofs.some(({ screenshot }) => screenshot === id));
}
