import { useQuery } from "@tanstack/react-query";
import { Box, Inbox, Layers, type LucideIcon } from "lucide-react";
import { Link, useRoute } from "wouter";
import { statsQuery } from "../hub/queries.ts";
import { countItems } from "../queue/counts.ts";
import { type Filters, queueUrl } from "../queue/filters.ts";
import { useAwaitingCount } from "../queue/useAwaitingCount.ts";
import { useFilters } from "../queue/useFilters.ts";

export function Navigation() {
  const { data: stats } = useQuery(statsQuery);
  const counts = stats && countItems(stats);
  const awaiting = useAwaitingCount();
  return (
    <nav aria-label="Views" className="hidden flex-1 space-y-px overflow-y-auto pt-1 lg:block">
      <ViewLink icon={Layers} name="Queue" view={{}} count={counts?.total} />
      <ViewLink
        icon={Inbox}
        name="Awaiting acceptance"
        view={{ awaiting: true }}
        count={awaiting}
      />
      {!!stats?.projects.length && (
        <p className="px-2 pt-5 pb-1.5 text-xs font-medium text-muted-foreground">Projects</p>
      )}
      {stats?.projects.map(({ project, total }) => (
        <ViewLink key={project} icon={Box} name={project} view={{ project }} count={total} />
      ))}
    </nav>
  );
}

interface ViewLinkProps {
  icon: LucideIcon;
  name: string;
  view: Filters;
  count: number | undefined;
}

function ViewLink({ icon: Icon, name, view, count }: ViewLinkProps) {
  const [onQueue] = useRoute("/queue");
  const [{ awaiting, project }] = useFilters();
  const isCurrent =
    onQueue && (awaiting ? view.awaiting : !view.awaiting && view.project === project);
  return (
    <Link
      href={queueUrl(view)}
      aria-current={isCurrent ? "page" : undefined}
      className="flex control-height items-center gap-2.5 rounded-md px-2 font-medium text-muted-foreground -outline-offset-2 hover:bg-accent hover:text-foreground aria-[current]:bg-border/70 aria-[current]:text-foreground"
    >
      <Icon />
      <span className="flex-1 truncate">{name}</span>{" "}
      {!!count && (
        <span className="text-xs font-normal tabular-nums">{count.toLocaleString()}</span>
      )}
    </Link>
  );
}
