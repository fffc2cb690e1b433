import { Merge } from "lucide-react";
import { ItemLink } from "./RelatedItems.tsx";

export function MergedNotice({ survivor }: { survivor: string }) {
  return (
    <section aria-label="Duplicate" className="mt-4 panel p-4">
      <p className="flex flex-wrap items-center gap-x-2 font-medium">
        <Merge className="text-muted-foreground" />
        Merged into <ItemLink id={survivor} />
      </p>
      <p className="mt-1 text-muted-foreground">
        Its repeats count there. To take the merge back, give this item another status.
      </p>
    </section>
  );
}
