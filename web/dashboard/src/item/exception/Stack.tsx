import type { Exception, Frame } from "@loopback/api";
import { clsx } from "clsx";
import { useState } from "react";
import { Fold } from "../../ui/Fold.tsx";
import { EditorForm } from "../source/EditorForm.tsx";
import { isAbsolute } from "../source/editors.ts";
import { SourceRow } from "../source/SourceRow.tsx";
import { useEditorChoice } from "../source/useEditorChoice.ts";

interface Props {
  project: string;
  exception: Exception;
}

/** What was thrown and its causes, each with the app's own frames, innermost first. */
export function Stack({ project, exception }: Props) {
  const choice = useEditorChoice(project);
  const [askingFor, setAskingFor] = useState<string>();

  return (
    <>
      {exception.chain.map(({ type, message, frames, omitted_frames: omitted }, index) => (
        <div key={index} className="divide-y overflow-hidden panel">
          <p className="px-3.5 py-2.5 font-mono text-xs/5 whitespace-pre-wrap">
            {index > 0 && <span className="text-muted-foreground">Caused by </span>}
            {type && <strong className="font-semibold text-p1">{type} </strong>}
            <bdi>{message}</bdi>
          </p>
          {frames.map((frame, depth) => (
            <div key={depth}>
              <SourceRow
                place={frame}
                name={frame.function}
                choice={choice}
                onAsk={() => setAskingFor(frame.file)}
              />
              <Source frame={frame} />
              <Variables frame={frame} />
            </div>
          ))}
          {omitted > 0 && (
            <p className="px-3.5 py-1.5 text-xs/5 text-muted-foreground">
              {omitted === 1 ? "1 other frame is" : `${omitted} other frames are`} left out.
            </p>
          )}
        </div>
      ))}
      {askingFor !== undefined && (
        <EditorForm
          choice={choice}
          example={isAbsolute(askingFor) ? undefined : askingFor}
          onClose={() => setAskingFor(undefined)}
        />
      )}
    </>
  );
}

function Source({ frame }: { frame: Frame }) {
  if (frame.source.length === 0) return null;
  return (
    <div className="bg-muted/50 py-1.5 font-mono text-xs/5">
      {frame.source.map(({ line, text }) => (
        <div
          key={line}
          aria-current={line === frame.line || undefined}
          className="flex gap-3 border-l-2 border-transparent pr-3.5 aria-[current]:border-p1 aria-[current]:bg-p1/10 aria-[current]:font-medium"
        >
          <span
            className={clsx(
              "w-10 shrink-0 text-right select-none",
              line !== frame.line && "text-muted-foreground",
            )}
          >
            {line}
          </span>
          <span className="min-w-0 whitespace-pre-wrap">{text}</span>
        </div>
      ))}
    </div>
  );
}

function Variables({ frame }: { frame: Frame }) {
  const variables = Object.entries(frame.variables);
  if (variables.length === 0) return null;
  return (
    <Fold summary="Variables" className="px-3.5 py-1.5">
      <dl className="grid grid-cols-[fit-content(40%)_minmax(0,1fr)] gap-x-3 font-mono text-xs/5">
        {variables.map(([name, value]) => (
          <div key={name} className="contents">
            <dt className="text-muted-foreground">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </Fold>
  );
}
