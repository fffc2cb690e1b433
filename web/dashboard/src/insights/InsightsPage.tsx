import type { Insights } from "@loopback/api";
import { useQuery } from "@tanstack/react-query";
import { ChartColumn } from "lucide-react";
import { useSearchParams } from "wouter";
import { useCommands } from "../commands/useCommands.ts";
import { statsQuery } from "../hub/queries.ts";
import { openOverlay } from "../shell/overlay.ts";
import { PageHeader } from "../shell/PageHeader.tsx";
import { useTitle } from "../shell/useTitle.ts";
import { Button } from "../ui/Button.tsx";
import { LoadFailure } from "../ui/LoadFailure.tsx";
import { Loading } from "../ui/Loading.tsx";
import { Placeholder } from "../ui/Placeholder.tsx";
import { Holders } from "./Holders.tsx";
import { ProjectCard } from "./ProjectCard.tsx";
import { insightsQuery, type ProjectTrend } from "./query.ts";

const RANGES = [7, 30, 90];
const USUAL_RANGE = 30;

export function InsightsPage() {
  const [parameters, setParameters] = useSearchParams();
  const days = RANGES.find((range) => String(range) === parameters.get("days")) ?? USUAL_RANGE;
  const { data, error, refetch } = useQuery(insightsQuery(days));
  const { data: stats } = useQuery(statsQuery);
  const setDays = (range: number) => setParameters({ days: String(range) }, { replace: true });

  useTitle("Insights");
  useCommands(
    RANGES.map((range, index) => ({
      id: `range:${range}`,
      title: `Show the last ${range} days`,
      group: "Insights",
      keys: [String(index + 1)],
      run: () => setDays(range),
    })),
  );

  function content() {
    if (stats?.total === 0) return <NothingYet />;
    if (data) return <Report insights={data} days={days} onRange={setDays} />;
    if (!error) return <Loading />;
    return <LoadFailure title="The insights could not be loaded" error={error} onRetry={refetch} />;
  }

  return (
    <>
      <PageHeader>
        <h1 className="font-medium">Insights</h1>
        <p className="text-muted-foreground">How the loop is doing</p>
      </PageHeader>
      {content()}
    </>
  );
}

interface ReportProps {
  insights: Insights;
  days: number;
  onRange: (days: number) => void;
}

function Report({ insights: { holders, projects }, days, onRange }: ReportProps) {
  const active = projects
    .filter((trend) => activity(trend) > 0)
    .sort((a, b) => activity(b) - activity(a));
  const quiet = projects.filter((trend) => !active.includes(trend)).map(({ project }) => project);
  return (
    <div className="mx-auto max-w-6xl space-y-8 px-4 py-6 md:px-6">
      <Holders holders={holders} />
      <section aria-labelledby="trends" className="space-y-3">
        <div className="flex items-center justify-between gap-2">
          <h2 id="trends" className="text-base font-medium">
            By project
          </h2>
          <div role="group" aria-label="Range" className="flex gap-0.5">
            {RANGES.map((range) => (
              <Button
                key={range}
                variant="quiet"
                aria-pressed={range === days}
                onClick={() => onRange(range)}
              >
                {range} days
              </Button>
            ))}
          </div>
        </div>
        {active.map((trend) => (
          <ProjectCard key={trend.project} trend={trend} />
        ))}
        {(quiet.length > 0 || active.length === 0) && (
          <p className="rounded-lg border border-dashed px-4 py-6 text-center text-muted-foreground">
            Nothing was opened or verified {active.length > 0 && `in ${quiet.join(", ")} `}in this
            range.
          </p>
        )}
      </section>
    </div>
  );
}

function activity({ opened, verified }: ProjectTrend): number {
  return opened + verified;
}

function NothingYet() {
  return (
    <Placeholder
      icon={ChartColumn}
      title="Nothing to measure yet"
      detail="Once reports come in, this page shows which agent holds what, and how long a pin takes to turn green."
    >
      <Button onClick={() => openOverlay("new-item")}>File the first item</Button>
    </Placeholder>
  );
}
