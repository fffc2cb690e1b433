import type { ReactNode } from "react";
import { Link } from "wouter";
import icon from "../../icon.svg";
import { useConnection } from "../hub/useConnection.ts";
import { ConnectionLight, ConnectionNotice } from "./Connection.tsx";
import { Main } from "./Main.tsx";
import { Navigation } from "./Navigation.tsx";
import { ThemeToggle } from "./ThemeToggle.tsx";

/** The frame around every page: a sidebar, which a narrow screen shrinks to a top bar. */
export function Shell({ children }: { children: ReactNode }) {
  const connection = useConnection();
  return (
    <div className="min-h-dvh lg:pl-60">
      <header className="flex justify-between border-b bg-muted px-2 lg:fixed lg:inset-y-0 lg:left-0 lg:w-60 lg:flex-col lg:border-r lg:border-b-0">
        <Link
          href="/queue"
          className="flex h-12 shrink-0 items-center gap-2 px-2 font-semibold -outline-offset-4"
        >
          <img src={icon} alt="" className="size-5.5" />
          Loopback
        </Link>
        <Navigation />
        <div className="flex h-12 shrink-0 items-center justify-between gap-2 pl-2">
          <ConnectionLight connection={connection} />
          <ThemeToggle />
        </div>
      </header>
      <Main>{children}</Main>
      <ConnectionNotice connection={connection} />
    </div>
  );
}
