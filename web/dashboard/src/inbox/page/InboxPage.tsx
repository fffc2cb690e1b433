import { useSyncExternalStore } from "react";
import { navigate } from "wouter/use-browser-location";
import { useMay } from "../../hub/access.ts";
import { useTitle } from "../../shell/useTitle.ts";
import { Inbox } from "../Inbox.tsx";
import { en } from "../texts/en.ts";
import { zh } from "../texts/zh.ts";
import { browserHost } from "./browserHost.ts";
import { settings } from "./settings.ts";

const readOnlyHost = { ...browserHost, isReadOnly: true };

function open(id: string | undefined, options: { replace: boolean }) {
  const path = id ? `/inbox/${encodeURIComponent(id)}` : "/inbox";
  if (path !== location.pathname) navigate(path, options);
}

export function InboxPage({ id }: { id: string | undefined }) {
  const { language } = useSyncExternalStore(settings.subscribe, settings.get);
  const host = useMay("admin") ? browserHost : readOnlyHost;
  useTitle({ en, zh }[language].inbox);
  return (
    // The top bar takes its row and its border.
    <div className="h-[calc(100dvh-3rem-1px)] lg:h-dvh">
      <Inbox host={host} openId={id} onOpen={open} />
    </div>
  );
}
