import { Menu, Search, SquarePen } from "lucide-react";
import { useMay } from "../hub/access.ts";
import { pendingAsks } from "../hub/asks.ts";
import type { Connection } from "../hub/useConnection.ts";
import { useAwaitingCount } from "../queue/useAwaitingCount.ts";
import { Button } from "../ui/Button.tsx";
import { useStore } from "../ui/store.ts";
import { Brand } from "./Brand.tsx";
import { ConnectionLight } from "./Connection.tsx";
import { openOverlay } from "./overlay.ts";

/** What a narrow screen has in place of the sidebar. */
export function TopBar({ connection }: { connection: Connection }) {
  const mayWrite = useMay("write");
  const awaiting = useAwaitingCount();
  const questions = useStore(pendingAsks)?.length ?? 0;
  const news = [
    questions && `${questions} to answer`,
    awaiting && `${awaiting} awaiting acceptance`,
  ].filter(Boolean);
  return (
    <header className="flex items-center border-b bg-muted pr-1 pl-2 [&_.lucide]:size-4">
      <Brand />
      <div className="px-2 whitespace-nowrap">
        <ConnectionLight connection={connection} />
      </div>
      <Button variant="quiet" aria-label="Find anything" onClick={() => openOverlay("palette")}>
        <Search />
      </Button>
      {mayWrite && (
        <Button variant="quiet" aria-label="New item" onClick={() => openOverlay("new-item")}>
          <SquarePen />
        </Button>
      )}
      <Button
        variant="quiet"
        aria-label={["Menu", ...news].join(", ")}
        aria-haspopup="dialog"
        onClick={() => openOverlay("menu")}
      >
        <span className="relative">
          <Menu />
          {news.length > 0 && (
            <span className="absolute -top-0.5 -right-1 size-2 rounded-full bg-triaged ring-2 ring-muted" />
          )}
        </span>
      </Button>
    </header>
  );
}
