import { useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import { type ChangeEvent, type ReactNode, useEffect, useRef } from "react";
import { statsQuery } from "../hub/queries.ts";
import { HubError } from "../hub/request.ts";
import { useFilters } from "../queue/useFilters.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog, DialogHeader } from "../ui/Dialog.tsx";
import { Failure } from "../ui/Failure.tsx";
import { submitOnModifiedEnter } from "../ui/keyEvents.ts";
import { Keys } from "../ui/Keys.tsx";
import { useStore } from "../ui/store.ts";
import { SEVERITY_LABELS, TYPE_LABELS } from "../workflow/vocabulary.ts";
import { discardDraft, draft, editDraft } from "./draft.ts";
import { useFileDraft } from "./useFileDraft.ts";

const LABELS = {
  title: "Title",
  body: "Description",
  project: "Project",
  route: "Route",
  type: "Type",
  severity: "Severity",
};

type Name = keyof typeof LABELS;

export function NewItemDialog({ onClose }: { onClose: () => void }) {
  const form = useRef<HTMLFormElement>(null);
  const { data: stats } = useQuery(statsQuery);
  const [filters] = useFilters();
  const { file, isSending, error, sent, reset } = useFileDraft();
  const typed = useStore(draft);

  const projects = stats?.projects.map(({ project }) => project) ?? [];
  const onlyProject = projects.length === 1 ? projects[0] : undefined;
  const values = { ...typed, project: typed.project ?? filters.project ?? onlyProject ?? "" };
  const issues = error instanceof HubError ? error.issues : [];
  const faultIn = (name: Name) =>
    values[name] === sent?.[name] ? issues.find(({ path }) => path === name)?.message : undefined;

  useEffect(() => {
    form.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
  }, [error]);

  const control = (name: Name) => ({
    id: `new-${name}`,
    value: values[name],
    autoComplete: "off",
    "aria-invalid": faultIn(name) !== undefined,
    "aria-describedby": faultIn(name) && `new-${name}-fault`,
    onChange({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement>) {
      // The project that was shown is part of the draft, wherever that is taken up again.
      if (!isSending) editDraft({ project: values.project || undefined, [name]: target.value });
    },
  });
  const field = (name: Name, input: ReactNode, className?: string) => (
    <div className={clsx("grid content-start gap-1.5", className)}>
      <label htmlFor={`new-${name}`} className="text-xs font-medium text-muted-foreground">
        {LABELS[name]}
      </label>
      {input}
      {faultIn(name) && (
        <p id={`new-${name}-fault`} className="text-xs text-destructive">
          {LABELS[name]}: {faultIn(name)}
        </p>
      )}
    </div>
  );

  function discard() {
    discardDraft();
    reset();
    document.getElementById("new-title")?.focus();
  }

  return (
    <Dialog label="New item" onClose={onClose} className="max-w-xl">
      <DialogHeader title="New item" onClose={onClose} />
      <form
        ref={form}
        className="flex min-h-0 flex-col"
        onKeyDown={submitOnModifiedEnter}
        onSubmit={(event) => {
          event.preventDefault();
          if (!isSending) file(values);
        }}
      >
        <div className="grid grid-cols-2 gap-x-3 gap-y-4 overflow-y-auto p-4">
          {field(
            "title",
            <input
              data-autofocus
              aria-required
              dir="auto"
              placeholder="What is wrong, in a line"
              className="lb-input"
              {...control("title")}
            />,
            "col-span-2",
          )}
          {field(
            "body",
            <textarea
              dir="auto"
              placeholder="What happened, and what should have. Markdown works."
              className="lb-textarea max-h-64 min-h-28"
              {...control("body")}
            />,
            "col-span-2",
          )}
          {field(
            "project",
            <input
              aria-required
              list="new-projects"
              autoCapitalize="off"
              placeholder="Its name"
              className="lb-input"
              {...control("project")}
            />,
          )}
          {field(
            "route",
            <input
              autoCapitalize="off"
              spellCheck={false}
              placeholder="/path (optional)"
              className="lb-input"
              {...control("route")}
            />,
          )}
          {field(
            "type",
            <select className="lb-select" {...control("type")}>
              <Options labels={TYPE_LABELS} />
            </select>,
          )}
          {field(
            "severity",
            <select className="lb-select" {...control("severity")}>
              <Options labels={SEVERITY_LABELS} />
            </select>,
          )}
          <datalist id="new-projects">
            {projects.map((project) => (
              <option key={project} value={project} />
            ))}
          </datalist>
        </div>
        <div className="shrink-0 space-y-3 border-t px-4 py-3">
          <Failure what="The item was not filed." error={summarise(error)} />
          <div className="flex items-center justify-end gap-2">
            <p className="mr-auto flex items-center gap-1.5 text-xs text-muted-foreground touch:hidden">
              <Keys keys="mod+Enter" /> files it. Closing keeps the draft.
            </p>
            {(typed.title || typed.body || typed.route) && (
              <Button variant="quiet" disabled={isSending} onClick={discard}>
                Discard
              </Button>
            )}
            <Button type="submit" variant="primary" disabled={isSending}>
              {isSending ? "Filing…" : "File item"}
            </Button>
          </div>
        </div>
      </form>
    </Dialog>
  );
}

function Options({ labels }: { labels: Record<string, string> }) {
  return Object.entries(labels).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

/** A fault that stands beside its field is only pointed to. */
function summarise(error: Error | null): Error | null {
  const paths = error instanceof HubError ? error.issues.map(({ path }) => path) : [];
  if (!paths.length || paths.some((path) => !(path in LABELS))) return error;
  const named = Object.entries(LABELS).filter(([name]) => paths.includes(name));
  return new Error(`Check the ${named.map(([, label]) => label.toLowerCase()).join(" and the ")}.`);
}
