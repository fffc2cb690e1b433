import { Search } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";

const TYPING_PAUSE_MS = 120;

export function SearchBox({ query, onSearch }: { query: string; onSearch: (q: string) => void }) {
  // Holds the text only until it reaches the URL, so that Back and links can change it too.
  const [typed, setTyped] = useState<string>();
  const search = useEffectEvent((text: string) => {
    onSearch(text);
    setTyped(undefined);
  });

  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => search(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  return (
    <div className="relative col-span-3 flex items-center">
      <Search className="pointer-events-none absolute left-2.5 text-muted-foreground" />
      <input
        type="search"
        aria-label="Search"
        placeholder="Search titles, bodies and comments"
        maxLength={500}
        value={typed ?? query}
        onChange={(event) => setTyped(event.target.value)}
        className="field control-height pl-8"
      />
    </div>
  );
}
