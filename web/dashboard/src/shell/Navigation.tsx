import { useQuery } from "@tanstack/react-query";
import {
  Box,
  ChartColumn,
  Layers,
  Inbox,
  type LucideIcon,
  MessageCircleQuestion,
} from "lucide-react";
import { Link, useLocation } from "wouter";
import { pendingAsks } from "../hub/asks.ts";
import { statsQuery } from "../hub/queries.ts";
import { countItems } from "../queue/counts.ts";
import { queueUrl } from "../queue/filters.ts";
import { useAwaitingCount } from "../queue/useAwaitingCount.ts";
import { useFilters } from "../queue/useFilters.ts";
import { useStore } from "../ui/store.ts";
import { isInInbox } from "./useQuestions.ts";

export function Navigation() {
  const { data: stats } = useQuery(statsQuery);
  const awaitingCount = useAwaitingCount();
  const questions = useStore(pendingAsks);
  const [path] = useLocation();
  const [{ awaiting, project }] = useFilters();
  const view = queueUrl(awaiting ? { awaiting } : { project });
  const here = path === "/queue" ? view : isInInbox(path) ? "/inbox" : path;

  const place = (icon: LucideIcon, name: string, url: string, count?: number) => (
    <Place key={url} icon={icon} name={name} url={url} count={count} isCurrent={url === here} />
  );
  return (
    <nav
      aria-label="Views"
      className="min-h-0 flex-1 space-y-px overflow-y-auto overscroll-contain"
    >
      {place(Layers, "Queue", queueUrl({}), stats && countItems(stats).active)}
      {place(MessageCircleQuestion, "Inbox", "/inbox", questions?.length)}
      {place(Inbox, "Awaiting acceptance", queueUrl({ awaiting: true }), awaitingCount)}
      {place(ChartColumn, "Insights", "/insights")}
      {!!stats?.projects.length && (
        <p className="px-2 pt-5 pb-1.5 text-xs font-medium text-muted-foreground">Projects</p>
      )}
      {stats?.projects
        .toSorted((a, b) => a.project.localeCompare(b.project))
        .map((row) =>
          place(
            Box,
            row.project,
            queueUrl({ project: row.project }),
            countItems(stats, row.project).active,
          ),
        )}
    </nav>
  );
}

interface PlaceProps {
  icon: LucideIcon;
  name: string;
  url: string;
  count: number | undefined;
  isCurrent: boolean;
}

function Place({ icon: Icon, name, url, count, isCurrent }: PlaceProps) {
  return (
    <Link href={url} aria-current={isCurrent ? "page" : undefined} className="nav-row">
      <Icon />
      <span className="flex-1 truncate">{name}</span>{" "}
      {!!count && (
        <span className="text-xs font-normal tabular-nums">{count.toLocaleString()}</span>
      )}
    </Link>
  );
}
