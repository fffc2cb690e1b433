import type { Item } from "@loopback/api";
import { clsx } from "clsx";
import { StatusIcon } from "../workflow/StatusIcon.tsx";
import { statusInWords } from "../workflow/vocabulary.ts";
import { isClaimedAgainstReplay } from "./proof/evidence.ts";

/** How a verified item came to be so. */
export function Grounds({ item }: { item: Item }) {
  const { status, verified_by: grounds } = item;
  if (!grounds) return null;
  return (
    <p
      className={clsx(
        "mt-3 flex w-fit items-center gap-1.5 rounded-full border py-1 pr-3 pl-2 font-medium",
        grounds === "claim" ? "border-dashed border-verified" : "border-verified/40 bg-verified/10",
      )}
    >
      <StatusIcon status={status} verifiedBy={grounds} />
      {statusInWords(item)}
      {isClaimedAgainstReplay(item) && ", though its last replay failed"}
    </p>
  );
}
