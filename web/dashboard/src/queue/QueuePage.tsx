import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { listQuery, statsQuery } from "../hub/queries.ts";
import { HeldMessages } from "../item/HeldMessages.tsx";
import { PageHeader } from "../shell/PageHeader.tsx";
import { LoadFailure } from "../ui/LoadFailure.tsx";
import { Loading } from "../ui/Loading.tsx";
import { useTitle } from "../ui/useTitle.ts";
import { AwaitingExplanation, AwaitingPointer } from "./AwaitingNotes.tsx";
import { countItems } from "./counts.ts";
import { FilterBar } from "./FilterBar.tsx";
import { isNarrowed, listRequest, queueUrl } from "./filters.ts";
import { FirstSteps } from "./FirstSteps.tsx";
import { useRememberQueueUrl } from "./lastQueueUrl.ts";
import { NoRows } from "./NoRows.tsx";
import { Pager } from "./Pager.tsx";
import { QueueRow } from "./QueueRow.tsx";
import { StatusCounts } from "./StatusCounts.tsx";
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
          <div className="space-y-3 border-b px-4 py-4 md:px-6">
            {filters.awaiting ? <AwaitingExplanation /> : <StatusCounts counts={counts} />}
            <FilterBar projects={stats?.projects.map(({ project }) => project) ?? []} />
            {filters.awaiting && <HeldMessages project={filters.project} />}
          </div>
          <Rows />
        </>
      )}
    </>
  );
}

function Rows() {
  const [filters] = useFilters();
  const list = useQuery({
    ...listQuery(listRequest(filters)),
    placeholderData: keepPreviousData,
  });

  if (!list.data) {
    if (!list.error) return <Loading />;
    return <LoadFailure title="The queue did not load" error={list.error} onRetry={list.refetch} />;
  }
  if (list.data.items.length === 0) return <NoRows total={list.data.total} />;
  return (
    <>
      <ul aria-label="Items" aria-busy={list.isPlaceholderData} className="@container">
        {list.data.items.map((item) => (
          <QueueRow key={item.id} item={item} />
        ))}
      </ul>
      <Pager page={list.data} />
    </>
  );
}
