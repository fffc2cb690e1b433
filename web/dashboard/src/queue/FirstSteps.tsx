import type { ReactNode } from "react";
import { Snippet } from "../ui/Snippet.tsx";

/** What an empty queue shows: how to get a report in, and an agent to take it. */
export function FirstSteps({ project }: { project: string | undefined }) {
  const hub = location.origin;
  const slug = (project ?? "my-app").replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  return (
    <div className="mx-auto max-w-2xl px-4 py-10 md:py-20">
      <h2 className="text-xl font-semibold tracking-tight">
        {project ? `No reports in ${project} yet` : "No reports yet"}
      </h2>
      <p className="mt-1 text-base text-muted-foreground">
        Pin what is broken, let an agent fix it, and watch the pin turn green.
      </p>
      <ol className="mt-8 space-y-8">
        <Step number={1} title="Add the widget to your app">
          <p>Paste this tag into the page while you develop.</p>
          <Snippet
            name="the widget tag"
            text={`<script src="${hub}/widget.js" data-project="${slug}"></script>`}
          />
        </Step>
        <Step number={2} title="Connect an agent">
          <p>Run this in your app’s repo. It sets up Claude Code, Codex and Gemini CLI.</p>
          <Snippet name="the command" text="loopback init --write" />
          <p>
            Any other MCP client can connect to <code className="text-xs">{hub}/mcp</code>.
          </p>
        </Step>
        <Step number={3} title="Pin something">
          <p>
            Press the Loopback button in your app and pick an element. The report appears here at
            once. Then tell your agent: “Work the feedback queue.”
          </p>
        </Step>
      </ol>
    </div>
  );
}

function Step({ number, title, children }: { number: number; title: string; children: ReactNode }) {
  return (
    <li className="flex gap-3">
      <span className="size-6 shrink-0 rounded-full border bg-card text-center text-xs/5.5 font-medium">
        {number}
      </span>
      <div className="min-w-0 flex-1 space-y-2 text-muted-foreground [&_code]:text-foreground">
        <h3 className="text-base font-medium text-foreground">{title}</h3>
        {children}
      </div>
    </li>
  );
}
