import { Chart, HEIGHT } from "./Chart.tsx";
import type { ProjectTrend } from "./query.ts";
import { countCeiling } from "./scales.ts";

const BAR_WIDTH = 0.34;
/** One item among thousands still shows. */
const LEAST_HEIGHT = 1.5;

/** Items opened against items verified, day by day. */
export function FlowChart({ trend: { project, days } }: { trend: ProjectTrend }) {
  const top = countCeiling(Math.max(...days.flatMap(({ opened, verified }) => [opened, verified])));
  const bars = (series: "opened" | "verified", offset: number) =>
    days
      .map((day, index) => {
        const height = Math.max(LEAST_HEIGHT, (day[series] / top) * HEIGHT);
        return day[series] ? `M${index + offset} ${HEIGHT}v${-height}h${BAR_WIDTH}V${HEIGHT}z` : "";
      })
      .join("");

  return (
    <Chart
      label={`Opened and verified in ${project}, by day`}
      days={days}
      ticks={[top, top / 2, 0].map((count) => count.toLocaleString("en", { notation: "compact" }))}
      describe={({ opened, verified }) => `${opened} opened, ${verified} verified`}
      caption={
        <>
          <span className="-mr-1.5 size-2 rounded-xs bg-chart-2" /> Opened
          <span className="-mr-1.5 size-2 rounded-xs bg-verified" /> Verified
        </>
      }
    >
      <path d={bars("opened", 0.48 - BAR_WIDTH)} className="fill-chart-2" />
      <path d={bars("verified", 0.52)} className="fill-verified" />
    </Chart>
  );
}
