import { X } from "lucide-react";
import { useMay } from "../hub/access.ts";
import { Button } from "../ui/Button.tsx";
import { KeysBeside } from "../ui/Keys.tsx";
import { select } from "./place.ts";
import type { Triage } from "./useTriage.ts";

interface Props {
  count: number;
  total: number;
  triage: Triage;
}

/** Lies over the toolbar, so that no row moves when the first one is selected. */
export function BulkBar({ count, total, triage }: Props) {
  const mayWrite = useMay("write");
  const fields = mayWrite && (
    <>
      <Action name="Status" keys="s" run={() => triage.choose("status")} />
      <Action name="Severity" keys="p" run={() => triage.choose("severity")} />
      <Action name="Type" keys="t" run={() => triage.choose("type")} />
    </>
  );
  return (
    <div
      role="group"
      aria-label="Selection"
      className="absolute inset-0 flex items-center gap-1.5 bg-background pr-4 pl-1 md:gap-2 md:pr-6 md:pl-4"
    >
      <Button variant="quiet" aria-label="Clear the selection" onClick={() => select([])}>
        <X />
      </Button>
      <p role="status" className="font-medium whitespace-nowrap tabular-nums">
        {count.toLocaleString()} <span className="max-sm:sr-only">selected</span>
      </p>
      {count < total && (
        <Button variant="quiet" aria-label="Select all" onClick={triage.selectAll}>
          <span className="max-sm:hidden">Select all</span>
          <span className="sm:hidden">All</span>
        </Button>
      )}
      <span className="flex-1" />
      {triage.canAccept ? (
        <>
          <Action name="Accept" keys="a" run={triage.accept} />
          <Action name="Dismiss" keys="d" run={triage.dismiss} />
          <span className="hidden md:contents">{fields}</span>
        </>
      ) : (
        fields
      )}
    </div>
  );
}

function Action({ name, keys, run }: { name: string; keys: string; run: () => void }) {
  return (
    <Button aria-keyshortcuts={keys} onClick={run}>
      {name}
      <KeysBeside keys={keys} />
    </Button>
  );
}
