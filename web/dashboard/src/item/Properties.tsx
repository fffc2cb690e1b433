import type { Item } from "@loopback/api";
import { Link } from "wouter";
import { queueUrl } from "../queue/filters.ts";
import { Age } from "../ui/Age.tsx";
import { SeverityMark } from "../workflow/SeverityMark.tsx";
import { SEVERITY_NAMES, TYPE_LABELS } from "../workflow/vocabulary.ts";
import { Fact } from "./sections/Facts.tsx";

export function Properties({ item }: { item: Item }) {
  return (
    <dl className="grid grid-cols-[repeat(2,auto_minmax(0,1fr))] items-baseline gap-x-3 gap-y-2 md:grid-cols-[4.5rem_minmax(0,1fr)] md:gap-y-2.5 md:px-2.5">
      <Fact name="Severity">
        <SeverityMark severity={item.severity} />
        <span className="ml-2">{SEVERITY_NAMES[item.severity]}</span>
      </Fact>
      <Fact name="Type">{TYPE_LABELS[item.type]}</Fact>
      <Fact name="Project">
        <Link href={queueUrl({ project: item.project })} className="text-link">
          {item.project}
        </Link>
      </Fact>
      <Fact name="Assignee">
        {item.assignee_agent ?? <span className="text-muted-foreground">Nobody</span>}
      </Fact>
      <Fact name="Source">{item.source}</Fact>
      <Fact name="Reporter">{item.reporter}</Fact>
      <Fact name="Trust">{!item.trusted && "Not accepted"}</Fact>
      <Fact name="Updated">
        <Age time={item.updated_at} phrase />
      </Fact>
    </dl>
  );
}
