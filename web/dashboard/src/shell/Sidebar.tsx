import { clsx } from "clsx";
import { Keyboard, Search, SquarePen } from "lucide-react";
import { useMay } from "../hub/access.ts";
import type { Connection } from "../hub/useConnection.ts";
import { KeysBeside } from "../ui/Keys.tsx";
import { Brand } from "./Brand.tsx";
import { ConnectionLight } from "./Connection.tsx";
import { FeedbackButton } from "./FeedbackButton.tsx";
import { Navigation } from "./Navigation.tsx";
import { openOverlay } from "./overlay.ts";
import { SignedIn } from "./SignedIn.tsx";
import { ThemeToggle } from "./ThemeToggle.tsx";
import { showsLauncher } from "./widget.ts";

export function Sidebar({ connection }: { connection: Connection }) {
  const mayWrite = useMay("write");
  return (
    <header className="fixed inset-y-0 left-0 flex w-60 flex-col border-r bg-muted px-2">
      <div className="flex items-center pr-2">
        <Brand />
        <ConnectionLight connection={connection} />
      </div>
      <div className="space-y-px pb-4">
        {mayWrite && (
          <button type="button" className="nav-row" onClick={() => openOverlay("new-item")}>
            <SquarePen />
            <span className="flex-1">New item</span>
            <KeysBeside keys="c" />
          </button>
        )}
        <button type="button" className="nav-row" onClick={() => openOverlay("palette")}>
          <Search />
          <span className="flex-1">Find anything</span>
          <KeysBeside keys="mod+k" />
        </button>
      </div>
      <Navigation />
      <SignedIn />
      <button type="button" className="nav-row" onClick={() => openOverlay("shortcuts")}>
        <Keyboard />
        <span className="flex-1">Keyboard shortcuts</span>
        <KeysBeside keys="?" />
      </button>
      {!showsLauncher && <FeedbackButton />}
      {/* The widget's button floats over the left of this row. */}
      <div className={clsx("flex shrink-0 items-center justify-end", showsLauncher && "h-18")}>
        <ThemeToggle />
      </div>
    </header>
  );
}
