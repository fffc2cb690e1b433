import type { Item } from "@loopback/api";
import { formatValue } from "../../text/format.ts";
import { CodeBlock } from "../../ui/CodeBlock.tsx";
import { Fold } from "../../ui/Fold.tsx";

/** All that was captured, with the locators, styles and boxes that the story passes over. */
export function AsFiled({ item: { repro_steps, console, network, extra } }: { item: Item }) {
  const parts = Object.entries({ repro_steps, console, network, extra }).filter(
    ([, part]) => Object.keys(part).length > 0,
  );
  if (parts.length === 0) return null;
  return (
    <Fold summary="Everything captured, as JSON">
      <CodeBlock text={formatValue(Object.fromEntries(parts))} className="panel px-3.5 py-3" />
    </Fold>
  );
}
