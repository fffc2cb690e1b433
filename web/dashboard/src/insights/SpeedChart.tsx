import { Chart, HEIGHT } from "./Chart.tsx";
import type { ProjectTrend } from "./query.ts";
import { durationCeiling, formatDuration } from "./scales.ts";

/** The median time from pin to green, of the items verified on each day. */
export function SpeedChart({ trend: { project, days } }: { trend: ProjectTrend }) {
  const top = durationCeiling(Math.max(...days.map((day) => day.median_seconds ?? 0)));
  const points = days.flatMap(({ median_seconds: seconds }, index) =>
    seconds === undefined ? [] : [`${index + 0.5} ${HEIGHT - (seconds / top) * HEIGHT}`],
  );

  return (
    <Chart
      label={`Time from pin to green in ${project}, by day`}
      days={days}
      ticks={[formatDuration(top), formatDuration(top / 2), "0"]}
      describe={({ median_seconds: seconds, verified }) =>
        seconds === undefined
          ? "nothing verified"
          : `${formatDuration(seconds)}, the median of ${verified} verified`
      }
      caption={
        <>
          <span className="-mr-1.5 size-2 rounded-full bg-chart-1" /> Pin to green, each day’s
          median
        </>
      }
      emptyNote={points.length ? undefined : "Nothing was verified in this range."}
    >
      <polyline points={points.join(" ")} className="fill-none stroke-chart-1/50 stroke-[1.5]" />
      {/* A stroke of no length is a dot that stays round however the plot is stretched. */}
      <path
        d={points.map((point) => `M${point}h0`).join("")}
        strokeLinecap="round"
        strokeWidth={days.length > 30 ? 4 : 6}
        className="stroke-chart-1"
      />
    </Chart>
  );
}
