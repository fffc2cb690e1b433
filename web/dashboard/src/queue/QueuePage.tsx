import { useQuery } from "@tanstack/react-query";
import { statsQuery } from "../hub/queries.ts";
import { HeldMessages } from "../item/HeldMessages.tsx";
import { PageHeader } from "../shell/PageHeader.tsx";
import { useTitle } from "../shell/useTitle.ts";
import { AwaitingExplanation, AwaitingPointer } from "./AwaitingNotes.tsx";
import { countItems } from "./counts.ts";
import { isNarrowed, queueUrl } from "./filters.ts";
import { FirstSteps } from "./FirstSteps.tsx";
import { useRememberQueueUrl } from "./lastQueueUrl.ts";
import { QueueList } from "./QueueList.tsx";
import { StatusCounts } from "./StatusCounts.tsx";
import { Toolbar } from "./Toolbar.tsx";
import { useAwaitingCount } from "./useAwaitingCount.ts";
import { useFilters } from "./useFilters.ts";

export function QueuePage() {
  const [filters] = useFilters();
  const { data: stats } = useQuery(statsQuery);
  const counts = stats && countItems(stats, filters.project);
  const awaiting = useAwaitingCount(filters.project);
  const name = filters.awaiting ? "Awaiting acceptance" : "Queue";
  const isUnused = counts?.total === 0 && !filters.awaiting && !isNarrowed(filters);
  useTitle(filters.project ? `${name} · ${filters.project}` : name);
  useRememberQueueUrl(queueUrl(filters));

  return (
    <>
      <PageHeader queueUrl={filters.awaiting ? queueUrl({ project: filters.project }) : undefined}>
        <h1 className="flex min-w-0 gap-2 font-medium whitespace-nowrap">
          {name}{" "}
          {filters.project && (
            <span className="truncate text-muted-foreground">{filters.project}</span>
          )}
        </h1>
        {!filters.awaiting && <AwaitingPointer count={awaiting} project={filters.project} />}
      </PageHeader>
      {isUnused ? (
        <FirstSteps project={filters.project} />
      ) : (
        <>
          <div className="px-4 pt-3 md:px-6 md:pt-4">
            {filters.awaiting ? <AwaitingExplanation /> : <StatusCounts counts={counts} />}
            {filters.awaiting && <HeldMessages project={filters.project} />}
          </div>
          <Toolbar projects={stats?.projects.map(({ project }) => project) ?? []} />
          <QueueList />
        </>
      )}
    </>
  );
}
