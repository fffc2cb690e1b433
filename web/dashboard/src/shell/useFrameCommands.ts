import { useQuery } from "@tanstack/react-query";
import { navigate } from "wouter/use-browser-location";
import { type Command, useCommands } from "../commands/useCommands.ts";
import { useMay } from "../hub/access.ts";
import { statsQuery } from "../hub/queries.ts";
import { queueUrl } from "../queue/filters.ts";
import { useStore } from "../ui/store.ts";
import { closeOverlay, openOverlay, overlay } from "./overlay.ts";
import { opposite, switchTheme, theme } from "./theme.ts";
import { reportOnDashboard } from "./widget.ts";

/** The commands that every page has. */
export function useFrameCommands(): void {
  const mayWrite = useMay("write");
  const { data: stats } = useQuery(statsQuery);
  const otherTheme = opposite(useStore(theme));
  const general = [
    {
      id: "palette",
      title: "Search or run a command",
      keys: ["mod+k"],
      inPalette: false,
      run: () => (overlay.get() === "palette" ? closeOverlay() : openOverlay("palette")),
    },
    {
      id: "new-item",
      title: "New item",
      keys: ["c"],
      enabled: mayWrite,
      run: () => openOverlay("new-item"),
    },
    {
      id: "shortcuts",
      title: "Show keyboard shortcuts",
      keys: ["?"],
      run: () => openOverlay("shortcuts"),
    },
    { id: "theme", title: `Switch to the ${otherTheme} theme`, run: switchTheme },
    { id: "feedback", title: "Give feedback on Loopback", run: () => void reportOnDashboard() },
  ];

  useCommands([
    ...general.map((command) => ({ ...command, group: "General" })),
    goTo("the queue", queueUrl({}), "g q"),
    goTo("awaiting acceptance", queueUrl({ awaiting: true }), "g a"),
    goTo("the inbox", "/inbox", "g n"),
    goTo("insights", "/insights", "g i"),
    ...(stats?.projects ?? []).map(({ project }) =>
      goTo(`project ${project}`, queueUrl({ project })),
    ),
  ]);
}

function goTo(place: string, url: string, ...keys: string[]): Command {
  return {
    id: `go:${url}`,
    title: `Go to ${place}`,
    group: "Go to",
    keys,
    run: () => navigate(url, { replace: url === location.pathname + location.search }),
  };
}
