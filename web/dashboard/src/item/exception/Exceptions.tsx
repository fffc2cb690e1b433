import type { Exception, Item, JoinedException } from "@loopback/api";
import { useMay } from "../../hub/access.ts";
import { useDecideException } from "../../hub/writes.ts";
import { Button } from "../../ui/Button.tsx";
import { Failure } from "../../ui/Failure.tsx";
import { RelatedItems } from "../merge/RelatedItems.tsx";
import { Section } from "../sections/Section.tsx";
import { JoinGrounds } from "./JoinGrounds.tsx";
import { Stack } from "./Stack.tsx";

/** What was thrown: the item's own exception, and those behind its failed requests. */
export function Exceptions({ item }: { item: Item }) {
  const { exception, joined_exceptions: joined = [], project } = item;
  return (
    <>
      {joined.map((join) => (
        <Joined key={join.id} item={item} join={join} />
      ))}
      {exception && (
        <Section title="Exception">
          <Stack project={project} exception={exception} />
        </Section>
      )}
      {!!exception?.breadcrumbs.length && <Breadcrumbs exception={exception} />}
      <RelatedItems title="Pinned in" ids={item.pinned_in} />
      <RelatedItems title="Duplicates" ids={item.duplicates} />
    </>
  );
}

function Joined({ item, join }: { item: Item; join: JoinedException }) {
  const decide = useDecideException(item.id, join.id);
  const mayDecide = useMay("admin");
  return (
    <Section
      title="The exception behind it"
      action={
        mayDecide && (
          <Button
            variant="quiet"
            disabled={decide.isPending}
            onClick={() => decide.mutate("dismiss")}
          >
            Not this one
          </Button>
        )
      }
    >
      <JoinGrounds join={join} />
      <Stack project={item.project} exception={join.exception} />
      <Failure what="Not dismissed." error={decide.error} />
    </Section>
  );
}

function Breadcrumbs({ exception }: { exception: Exception }) {
  return (
    <Section title="Breadcrumbs">
      <ol className="divide-y panel text-xs/5">
        {exception.breadcrumbs.map(({ ms_before: ms, category, message }, index) => (
          <li key={index} className="flex flex-wrap gap-x-3 px-3.5 py-1.5">
            <span className="w-14 shrink-0 text-muted-foreground tabular-nums">
              {ms !== undefined && `${ms < 50 ? "" : "−"}${(ms / 1000).toFixed(1)} s`}
            </span>
            <span className="w-24 shrink-0 truncate text-muted-foreground">{category}</span>
            <code className="min-w-0 flex-[1_1_14rem] text-xs/5">{message}</code>
          </li>
        ))}
      </ol>
    </Section>
  );
}
