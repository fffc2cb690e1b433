import type { Item } from "@loopback/api";
import { Snippet } from "../../ui/Snippet.tsx";
import { Section } from "../sections/Section.tsx";
import { awaitsVerdict } from "./evidence.ts";
import { Verdict } from "./Verdict.tsx";

/** For an item with no replay: what stands in for one, or how to run one. */
export function NoProofYet({ item }: { item: Item }) {
  if (item.verified_by === "command" && !item.proofs?.length) {
    return (
      <Section title="Proof">
        <p>A test command that failed before the change passes after it. The trail names it.</p>
      </Section>
    );
  }
  const { steps } = item.extra;
  const isReplayable = item.trusted && Array.isArray(steps) && steps.length > 0;
  if (item.proofs?.length || !isReplayable || item.status === "wontfix") return null;
  return (
    <Section title="Proof">
      <p className="text-muted-foreground">
        None yet. This repeats the steps in a real browser, and tells whether the failure is gone:
      </p>
      <Snippet name="the command" text={`loopback verify ${item.id}`} />
      {awaitsVerdict(item) && <Verdict item={item} />}
    </Section>
  );
}
