import type { Item, Proof } from "@loopback/api";
import { clsx } from "clsx";
import { ChevronRight, CircleCheck, CircleHelp, CircleX } from "lucide-react";
import type { ReactNode } from "react";
import { Age } from "../../ui/Age.tsx";
import { isOutdated, pictureBefore } from "./evidence.ts";
import { Checks, Errors, Requests, Steps } from "./Findings.tsx";
import { Pictures } from "./Pictures.tsx";

const OUTCOMES = {
  fixed: { label: "Fixed", Icon: CircleCheck, colour: "text-verified" },
  still_failing: { label: "Still failing", Icon: CircleX, colour: "text-destructive" },
  inconclusive: { label: "Inconclusive", Icon: CircleHelp, colour: "text-muted-foreground" },
};

interface Props {
  item: Item;
  proof: Proof;
  isOpen: boolean;
  /** Goes under the pictures and the checks. */
  children: ReactNode;
}

/** One replay, which folds to its outcome. */
export function Replay({ item, proof, isOpen, children }: Props) {
  const { label, Icon, colour } = OUTCOMES[proof.outcome];
  const isMoot = proof.evidence_only || isOutdated(item, proof);
  return (
    <details open={isOpen} className={clsx("group panel", isMoot && "border-dashed border-input")}>
      <summary className="flex cursor-pointer list-none items-start gap-2 rounded-lg px-3.5 py-2.5 -outline-offset-2 hover:bg-muted touch:py-3">
        <Icon className={clsx("mt-0.5 size-4!", isMoot ? "text-muted-foreground" : colour)} />
        <span className="flex flex-1 flex-wrap items-baseline gap-x-2 gap-y-1">
          <strong className="font-semibold">{label}</strong>{" "}
          <Age time={proof.created_at} phrase className="text-muted-foreground" />{" "}
          {proof.evidence_only && <Tag>Evidence only</Tag>}{" "}
          {isOutdated(item, proof) && <Tag>Before it was reopened</Tag>}
        </span>
        <ChevronRight className="mt-0.75 text-muted-foreground group-open:rotate-90" />
      </summary>
      <div className="space-y-5 border-t p-3.5">
        <ul aria-label="Reasons" className="space-y-1">
          {proof.reasons.map((reason, index) => (
            <li key={index}>{reason}</li>
          ))}
          {proof.evidence_only && (
            <li>
              It ran away from the reported origin, as on a worktree’s own app, so it neither
              verifies the item nor reopens it.
            </li>
          )}
        </ul>
        <Pictures itemId={item.id} before={pictureBefore(item, proof)} proof={proof} />
        <Checks checks={proof.checks} />
        {children}
        <Requests requests={proof.requests} />
        <Errors errors={proof.errors} />
        <Steps steps={proof.steps} />
      </div>
      <Circumstances proof={proof} />
    </details>
  );
}

function Tag({ children }: { children: string }) {
  return <span className="rounded-full border bg-muted px-2 text-xs/5">{children}</span>;
}

function Circumstances({ proof }: { proof: Proof }) {
  const { origin, commit, created_at: time } = proof;
  return (
    <p className="border-t px-3.5 py-2 text-xs/5 text-muted-foreground">
      Replayed on <code className="text-foreground">{origin}</code>
      {proof.signed_in && ", signed in,"}
      {commit && (
        <>
          {" at "}
          <code title={commit} className="text-foreground">
            {commit.slice(0, 10)}
          </code>
        </>
      )}
      {proof.uncommitted_changes && " with uncommitted changes"} ·{" "}
      <time dateTime={time}>{new Date(time).toLocaleString()}</time> · took{" "}
      {(proof.ms / 1000).toFixed(1)} s
    </p>
  );
}
