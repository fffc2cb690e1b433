import type { JoinedException } from "@loopback/api";
import { Link } from "wouter";
import { itemUrl } from "../url.ts";

const GROUNDS: Record<JoinedException["matched_by"], string> = {
  event: "Named by the reporter’s SDK.",
  trace: "matched by trace id.",
  request: "matched by method, path and time.",
};

export function JoinGrounds({ join }: { join: JoinedException }) {
  return (
    <p className="text-muted-foreground">
      {join.request && (
        <>
          For <code className="text-xs text-foreground">{join.request}</code>,{" "}
        </>
      )}
      {GROUNDS[join.matched_by]}{" "}
      <Link
        href={itemUrl(join.item_id)}
        className="inline-flex items-center text-link touch:-my-3 touch:min-h-11"
      >
        Open its own item
      </Link>
    </p>
  );
}
