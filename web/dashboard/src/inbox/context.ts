import { createContext, use } from "react";
import type { DraftKeeper } from "./answer/DraftKeeper.ts";
import type { InboxClient } from "./client.ts";
import type { InboxHost, InboxSettings } from "./host.ts";
import type { Texts } from "./texts/en.ts";

export interface Surroundings {
  host: InboxHost;
  client: InboxClient;
  drafts: DraftKeeper;
  settings: InboxSettings;
  texts: Texts;
}

export const InboxContext = createContext<Surroundings | undefined>(undefined);

export function useInbox(): Surroundings {
  return use(InboxContext)!;
}
