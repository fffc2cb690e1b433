import { type ReactNode, useEffect } from "react";
import { listenForCommands } from "../commands/keyboard.ts";
import { useLocation } from "wouter";
import { useConnection } from "../hub/useConnection.ts";
import { useStore } from "../ui/store.ts";
import { Toasts } from "../ui/Toasts.tsx";
import { ConnectionNotice } from "./Connection.tsx";
import { wideScreen } from "./layout.ts";
import { Main, SkipLink } from "./Main.tsx";
import { Overlays } from "./Overlays.tsx";
import { Sidebar } from "./Sidebar.tsx";
import { TopBar } from "./TopBar.tsx";
import { useFrameCommands } from "./useFrameCommands.ts";
import { isInInbox, useQuestions } from "./useQuestions.ts";

/** The frame around every page: a sidebar, or on a narrow screen a top bar. */
export function Shell({ children }: { children: ReactNode }) {
  const connection = useConnection();
  const Header = useStore(wideScreen) ? Sidebar : TopBar;
  const [path] = useLocation();
  useFrameCommands();
  useQuestions();
  useEffect(() => listenForCommands(), []);
  return (
    <div className="min-h-dvh lg:pl-60">
      <SkipLink />
      <Header connection={connection} />
      <Main>{children}</Main>
      <Toasts>
        {/* The inbox says so itself, where the notice covers none of its buttons. */}
        {!isInInbox(path) && <ConnectionNotice connection={connection} />}
      </Toasts>
      <Overlays />
    </div>
  );
}
