import { Box } from "lucide-react";
import { Link } from "wouter";
import { queueUrl } from "../queue/filters.ts";
import { FlowChart } from "./FlowChart.tsx";
import type { ProjectTrend } from "./query.ts";
import { formatDuration } from "./scales.ts";
import { SpeedChart } from "./SpeedChart.tsx";

export function ProjectCard({ trend }: { trend: ProjectTrend }) {
  const { project, opened, verified, median_seconds: median, p90_seconds: p90 } = trend;
  const duration = (seconds?: number) => (seconds === undefined ? "–" : formatDuration(seconds));
  return (
    <section aria-label={`Project ${project}`} className="lb-card">
      <h3 className="flex border-b px-2 py-1 font-medium touch:py-0">
        <Link
          href={queueUrl({ project })}
          className="flex control-height min-w-11 items-center gap-2 rounded-md px-2 hover:bg-accent"
        >
          <Box className="text-muted-foreground" />
          <span className="truncate">{project}</span>
        </Link>
      </h3>
      <div className="grid grid-cols-1 gap-x-10 gap-y-8 p-4 md:grid-cols-2">
        <div>
          <Figures
            values={{ Opened: opened.toLocaleString(), Verified: verified.toLocaleString() }}
          />
          <FlowChart trend={trend} />
        </div>
        <div>
          <Figures
            values={{ "Median pin to green": duration(median), "9 in 10 within": duration(p90) }}
          />
          <SpeedChart trend={trend} />
        </div>
      </div>
    </section>
  );
}

function Figures({ values }: { values: Record<string, string> }) {
  return (
    <dl className="mb-3 flex gap-8">
      {Object.entries(values).map(([name, value]) => (
        <div key={name}>
          <dt className="text-xs text-muted-foreground">{name}</dt>
          <dd className="text-xl font-semibold tracking-tight tabular-nums">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
