import { Search } from "lucide-react";
import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { itemUrl } from "../item/url.ts";
import { queueUrl } from "../queue/filters.ts";
import { StatusIcon } from "../workflow/StatusIcon.tsx";
import { type Choice, Chooser } from "./Chooser.tsx";
import { rank } from "./fuzzy.ts";
import { enabledCommands, pageFirst } from "./registry.ts";
import { useItemSearch } from "./useItemSearch.ts";

/** The commands of the current page, and the items that hold the typed words. */
export function Palette({ onClose }: { onClose: () => void }) {
  const [typed, setTyped] = useState("");
  const { items, total, busy, error } = useItemSearch(typed);
  const q = typed.trim();

  const offered = pageFirst(enabledCommands()).filter(({ inPalette = true }) => inPalette);
  const commands = rank(offered, q, ({ title }) => title).map(
    ({ id, title, group, keys }): Choice => ({
      id: `command:${id}`,
      label: title,
      group: q ? "Commands" : group,
      keys: keys?.[0],
      // The page may have changed beneath the palette since it was drawn.
      run: () =>
        enabledCommands()
          .findLast((command) => command.id === id)
          ?.run(),
    }),
  );
  const found = items.map((item): Choice => ({
    id: `item:${item.id}`,
    label: item.title,
    group: "Items",
    icon: <StatusIcon status={item.status} verifiedBy={item.verified_by} />,
    detail: item.project,
    outdated: busy,
    run: () => navigate(itemUrl(item.id)),
  }));
  if (total > items.length) {
    found.push({
      id: "all",
      label: `Show all ${total.toLocaleString()} in the queue`,
      group: "Items",
      icon: <Search className="text-muted-foreground" />,
      outdated: busy,
      run: () => navigate(queueUrl({ q })),
    });
  }

  const choices = [...commands, ...found];
  const whyEmpty = busy ? "Searching…" : "No command or item matches.";
  const failure = error && `Items could not be searched. ${error.message}`;
  return (
    <Chooser
      label="Command palette"
      placeholder="Type a command, or search items"
      typed={typed}
      choices={choices}
      busy={busy}
      note={failure ?? (choices.length ? undefined : whyEmpty)}
      onType={setTyped}
      onClose={onClose}
    />
  );
}
