import { QueryClientProvider } from "@tanstack/react-query";
import { Unplug } from "lucide-react";
import { useEffect, useMemo, useState, useSyncExternalStore } from "react";
import { createQueryClient } from "../hub/queries.ts";
import { Refresher } from "../hub/refresher.ts";
import { DraftKeeper } from "./answer/DraftKeeper.ts";
import { removeOldLocals } from "./answer/localDrafts.ts";
import { createClient } from "./client.ts";
import { InboxContext } from "./context.ts";
import { Header } from "./Header.tsx";
import type { InboxHost } from "./host.ts";
import { Panes } from "./Panes.tsx";
import { en } from "./texts/en.ts";
import { zh } from "./texts/zh.ts";

const TEXTS = { en, zh };

export interface InboxProps {
  /** The same object for as long as the inbox is mounted. */
  host: InboxHost;
  /** The question to show. With `onOpen`, the owner keeps it; without, the inbox does. */
  openId?: string | undefined;
  onOpen?: (id: string | undefined, options: { replace: boolean }) => void;
}

/** Fills its parent, which gives it a height. It needs `styles.css`, and no provider. */
export function Inbox({ host, openId, onOpen }: InboxProps) {
  const [{ queries, client, drafts }] = useState(() => {
    const client = createClient(host);
    return { queries: createQueryClient(), client, drafts: new DraftKeeper(client) };
  });
  const [ownId, setOwnId] = useState(openId);
  const [isOffline, setOffline] = useState(false);
  const settings = useSyncExternalStore(host.settings.subscribe, host.settings.get);
  const texts = TEXTS[settings.language];
  const surroundings = useMemo(
    () => ({ host, client, drafts, settings, texts }),
    [host, client, drafts, settings, texts],
  );

  useEffect(() => {
    const refresher = new Refresher(queries);
    return host.subscribe(({ connected }) => {
      setOffline(!connected);
      if (!connected) return;
      refresher.refreshAll();
      void drafts.save();
    });
  }, [host, queries, drafts]);

  useEffect(() => {
    removeOldLocals();
    const save = () => void drafts.saveNow(true);
    addEventListener("pagehide", save);
    // A phone may end a hidden page with no further event.
    document.addEventListener("visibilitychange", save);
    return () => {
      removeEventListener("pagehide", save);
      document.removeEventListener("visibilitychange", save);
    };
  }, [drafts]);

  return (
    <QueryClientProvider client={queries}>
      <InboxContext value={surroundings}>
        <div lang={texts.locale} className="@container flex h-full flex-col">
          <Header />
          {isOffline && (
            <p role="status" className="flex gap-2.5 border-b bg-muted px-4 py-2">
              <Unplug className="mt-0.75" />
              {texts.offline}
            </p>
          )}
          <Panes openId={onOpen ? openId : ownId} onOpen={onOpen ?? setOwnId} />
        </div>
      </InboxContext>
    </QueryClientProvider>
  );
}
