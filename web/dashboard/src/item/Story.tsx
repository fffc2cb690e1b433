import type { Item } from "@loopback/api";
import { ArrowDown } from "lucide-react";
import { useMemo, useRef } from "react";
import { useMay } from "../hub/access.ts";
import { Age } from "../ui/Age.tsx";
import { Button } from "../ui/Button.tsx";
import { useHasLapsed } from "../workflow/useHasLapsed.ts";
import { Acceptance } from "./Acceptance.tsx";
import { readCaptured } from "./captured.ts";
import { Description } from "./edit/Description.tsx";
import { Title } from "./edit/Title.tsx";
import { Triage } from "./edit/Triage.tsx";
import { Exceptions } from "./exception/Exceptions.tsx";
import { HeldExceptions } from "./exception/HeldExceptions.tsx";
import { TrackerLinks } from "./exception/TrackerLinks.tsx";
import { Attachments } from "./files/Attachments.tsx";
import { Grounds } from "./Grounds.tsx";
import { HeldMessages } from "./HeldMessages.tsx";
import { Merge } from "./merge/Merge.tsx";
import { MergedNotice } from "./merge/MergedNotice.tsx";
import { awaitsVerdict } from "./proof/evidence.ts";
import { NoProofYet } from "./proof/NoProofYet.tsx";
import { Proofs } from "./proof/Proofs.tsx";
import { Properties } from "./Properties.tsx";
import { AsFiled } from "./sections/AsFiled.tsx";
import { Change } from "./sections/Change.tsx";
import { Screenshot } from "./sections/Screenshot.tsx";
import { Section } from "./sections/Section.tsx";
import { Values } from "./sections/Values.tsx";
import { Where } from "./sections/Where.tsx";
import { Sources } from "./source/Sources.tsx";
import { Timeline } from "./timeline/Timeline.tsx";
import { CommentForm } from "./trail/CommentForm.tsx";
import { OpenQuestion } from "./trail/OpenQuestion.tsx";
import { Trail } from "./trail/Trail.tsx";
import { Work } from "./Work.tsx";

/** An item from what was seen to how it ended. A section with nothing to tell is left out. */
export function Story({ item }: { item: Item }) {
  const captured = useMemo(() => readCaptured(item.extra), [item.extra]);
  const proof = useRef<HTMLDivElement>(null);
  const hasLapsed = useHasLapsed(item);
  const mayWrite = useMay("write");

  function showProof() {
    proof.current?.scrollIntoView();
    proof.current?.focus({ preventScroll: true });
  }

  return (
    <article className="mx-auto grid max-w-6xl grid-cols-1 gap-x-12 gap-y-6 px-4 pt-6 pb-20 md:px-10 md:pt-8 lg:grid-cols-[minmax(0,1fr)_14rem] lg:grid-rows-[auto_1fr]">
      <div>
        <Title item={item} />
        <p className="mt-1.5 text-muted-foreground">
          Reported <Age time={item.created_at} phrase />
        </p>
        <Grounds item={item} />
        <TrackerLinks item={item} url={captured.trackerUrl} />
        {item.merged_into && <MergedNotice survivor={item.merged_into} />}
        {awaitsVerdict(item) && !!item.proofs?.length && (
          <Button onClick={showProof} className="mt-3">
            <ArrowDown />
            Review the fix
          </Button>
        )}
        {!item.trusted && !item.resolution && <Acceptance item={item} />}
        {item.progress && !hasLapsed && <Work item={item} progress={item.progress} />}
        <OpenQuestion item={item} />
        <HeldMessages item={item.id} />
        {!!item.held_exceptions && <HeldExceptions item={item} />}
      </div>
      <div className="space-y-4 lg:sticky lg:top-16 lg:row-span-2 lg:self-start">
        <Triage item={item} />
        <Properties item={item} />
        {mayWrite && !item.merged_into && <Merge item={item} />}
      </div>
      <div className="space-y-8">
        <Screenshot item={item} />
        <Description item={item} />
        {captured.source.length > 0 && <Sources project={item.project} places={captured.source} />}
        <Exceptions item={item} />
        <Timeline item={item} captured={captured} />
        <Values title="Run context" entries={captured.context} />
        <div ref={proof} tabIndex={-1} className="scroll-mt-16 outline-none empty:hidden">
          <Proofs item={item} />
          <NoProofYet item={item} />
        </div>
        <Change links={item.links} />
        <div className="space-y-2 not-has-[section,details]:hidden">
          <div className="space-y-8 empty:hidden">
            <Where item={item} captured={captured} />
            <Values title="Other details" entries={captured.other} />
          </div>
          <AsFiled item={item} />
        </div>
        <Attachments item={item} />
        {(mayWrite || !!item.comments?.length) && (
          <Section title="Trail">
            <Trail comments={item.comments ?? []} />
            {mayWrite && <CommentForm itemId={item.id} />}
          </Section>
        )}
      </div>
    </article>
  );
}
