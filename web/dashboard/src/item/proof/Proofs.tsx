import type { Item } from "@loopback/api";
import { Section } from "../sections/Section.tsx";
import { awaitsVerdict, fixElsewhere, presentFix } from "./evidence.ts";
import { Replay } from "./Replay.tsx";
import { Verdict } from "./Verdict.tsx";

/** An item's replays, the latest first. */
export function Proofs({ item }: { item: Item }) {
  if (!item.proofs?.length) return null;
  const fix = presentFix(item);
  const judged = fix ?? fixElsewhere(item);
  const verdict = awaitsVerdict(item) && <Verdict item={item} fix={fix} />;
  return (
    <Section title="Proof">
      {item.proofs.toReversed().map((proof, index) => (
        <Replay
          key={proof.created_at}
          item={item}
          proof={proof}
          isOpen={index === 0 || (proof === judged && !!verdict)}
        >
          {proof === judged && verdict}
        </Replay>
      ))}
      {!judged && verdict}
    </Section>
  );
}
