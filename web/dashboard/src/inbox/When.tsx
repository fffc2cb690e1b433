import { useEffect, useState } from "react";
import { useInbox } from "./context.ts";

const TICK_MS = 20_000;
const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

/** How long ago, in the inbox's language. */
export function When({ time }: { time: string }) {
  const { texts } = useInbox();
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  const age = now - Date.parse(time);
  const unit = UNITS.find(([, length]) => age >= length);
  return (
    <time dateTime={time} className="whitespace-nowrap">
      {unit
        ? new Intl.RelativeTimeFormat(texts.locale, { style: "narrow" }).format(
            -Math.floor(age / unit[1]),
            unit[0],
          )
        : texts.justNow}
    </time>
  );
}
