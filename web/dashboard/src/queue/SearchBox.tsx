import { Search } from "lucide-react";
import { type KeyboardEvent, useEffect, useEffectEvent, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useCommands } from "../commands/useCommands.ts";
import { isComposing } from "../ui/keyEvents.ts";
import { Keys } from "../ui/Keys.tsx";
import { select } from "./place.ts";

const TYPING_PAUSE_MS = 120;

export function SearchBox({ query, onSearch }: { query: string; onSearch: (q: string) => void }) {
  const input = useRef<HTMLInputElement>(null);
  // Holds the text only until it reaches the URL, so that Back and links can change it too.
  const [typed, setTyped] = useState<string>();
  const text = typed ?? query;

  function search(words: string) {
    onSearch(words);
    setTyped(undefined);
  }
  const searchAfterPause = useEffectEvent(search);

  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => searchAfterPause(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  function focus() {
    // The bar of a selection covers this box.
    flushSync(() => select([]));
    input.current?.focus();
    input.current?.select();
  }
  useCommands([{ id: "queue.search", title: "Search", group: "Queue", keys: ["/"], run: focus }]);

  /** Hands the keyboard back to the rows. */
  function leave(event: KeyboardEvent<HTMLInputElement>) {
    const { key, currentTarget } = event;
    if (isComposing(event) || !["Escape", "Enter", "ArrowDown"].includes(key)) return;
    event.preventDefault();
    search(key === "Escape" ? "" : text);
    currentTarget.blur();
  }

  return (
    <div className="relative flex min-w-0 flex-1 items-center md:w-56 md:flex-none xl:w-72">
      <Search className="pointer-events-none absolute left-2.5 text-muted-foreground" />
      <input
        ref={input}
        type="search"
        aria-label="Search"
        aria-keyshortcuts="/"
        placeholder="Search"
        maxLength={500}
        value={text}
        onChange={(event) => setTyped(event.target.value)}
        onKeyDown={leave}
        className="peer field control-height pl-8"
      />
      {!text && (
        <span
          aria-hidden
          className="pointer-events-none absolute right-1.5 flex peer-focus:hidden touch:hidden"
        >
          <Keys keys="/" />
        </span>
      )}
    </div>
  );
}
