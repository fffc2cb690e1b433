import type { Item } from "@loopback/api";
import { Link } from "wouter";
import { queueUrl } from "../queue/filters.ts";
import { timesInWords } from "../text/format.ts";
import { Age } from "../ui/Age.tsx";
import { useHasLapsed } from "../workflow/useHasLapsed.ts";
import { Fact } from "./sections/Facts.tsx";

export function Properties({ item }: { item: Item }) {
  const hasLapsed = useHasLapsed(item);
  return (
    <dl className="grid grid-cols-[repeat(2,auto_minmax(0,1fr))] items-baseline gap-x-3 gap-y-2 lg:mx-2.5 lg:grid-cols-[4.5rem_minmax(0,1fr)] lg:gap-y-2.5 lg:border-t lg:pt-4">
      <Fact name="Project">
        <Link href={queueUrl({ project: item.project })} className="text-link">
          {item.project}
        </Link>
      </Fact>
      <Fact name="Assignee">
        {item.assignee_agent ?? <span className="text-muted-foreground">Nobody</span>}
        {hasLapsed && <span className="block text-p1">Claim lapsed</span>}
      </Fact>
      <Fact name="Came by">{item.source}</Fact>
      <Fact name="Reporter">{item.reporter}</Fact>
      <Fact name="Trust">{!item.trusted && "Not accepted"}</Fact>
      <Fact name="Seen">{item.occurrences && timesInWords(item.occurrences)}</Fact>
      <Fact name="Last seen">{item.last_seen_at && <Age time={item.last_seen_at} phrase />}</Fact>
      <Fact name="Updated">
        <Age time={item.updated_at} phrase />
      </Fact>
    </dl>
  );
}
