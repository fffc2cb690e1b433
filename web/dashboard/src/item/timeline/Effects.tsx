import { counted } from "../../../../widget/src/text.ts";
import { formatBody, formatValue } from "../../text/format.ts";
import { CodeBlock } from "../../ui/CodeBlock.tsx";
import { Fold } from "../../ui/Fold.tsx";
import type { Exchange, Moment } from "./moments.ts";

const KINDS = new Map<unknown, string>([
  ["hanging", "Hangs"],
  ["resource", "Not loaded"],
  ["eventsource", "No connection"],
  ["websocket", "Socket closed"],
]);

/** What followed from a moment: failures and errors open, and the rest folded. */
export function Effects({ moment: { requests, errors, lines } }: { moment: Moment }) {
  const fine = requests.filter(({ isFailure }) => !isFailure);
  const folded = [
    fine.length > 0 && counted(fine.length, "request"),
    lines.length > 0 && counted(lines.length, "console line"),
  ].filter(Boolean);
  return (
    <>
      {requests.map(
        (request, index) => request.isFailure && <FailedRequest key={index} request={request} />,
      )}
      {errors.map((error, index) => (
        <ConsoleError key={index} text={error} />
      ))}
      {folded.length > 0 && (
        <Fold summary={folded.join(", ")}>
          <ul className="divide-y panel font-mono text-xs/5 *:px-3 *:py-1">
            {fine.map((request, index) => (
              <li key={index} className="flex gap-3">
                <span className="min-w-[3ch] shrink-0">{request.status ?? "–"}</span>{" "}
                <Address request={request} />
              </li>
            ))}
            {lines.map((line, index) => (
              <li key={index} className="whitespace-pre-wrap">
                {line}
              </li>
            ))}
          </ul>
        </Fold>
      )}
    </>
  );
}

function Address({ request: { method, url, operation, ms } }: { request: Exchange }) {
  return (
    <>
      <span className="flex-1">
        {method} {url}
        {operation != null && ` ${formatValue(operation)}`}
      </span>{" "}
      {ms !== undefined && (
        <span className="shrink-0 text-muted-foreground">{Math.round(ms)} ms</span>
      )}
    </>
  );
}

function FailedRequest({ request }: { request: Exchange }) {
  const { status, kind, body, request: sent, trace_id: trace } = request;
  return (
    <div className="mt-2 mb-1 overflow-hidden panel border-destructive/25">
      <p className="flex gap-3 bg-destructive/5 px-3 py-1.5 font-mono text-xs/5">
        <strong className="shrink-0 text-destructive">
          {status || (KINDS.get(kind) ?? "No response")}
          {kind === "graphql" && " with errors"}
        </strong>{" "}
        <Address request={request} />
      </p>
      {body != null && body !== "" && (
        <CodeBlock
          text={formatBody(formatValue(body))}
          className="border-t border-destructive/15 px-3 py-2.5"
        />
      )}
      {(sent != null || trace != null) && (
        <div className="border-t px-3 py-1">
          {trace != null && (
            <p className="text-xs/6 text-muted-foreground">
              Trace <code className="text-foreground select-all">{formatValue(trace)}</code>
            </p>
          )}
          {sent != null && (
            <Fold summary="Shape of the request">
              <CodeBlock text={formatValue(sent)} />
            </Fold>
          )}
        </div>
      )}
    </div>
  );
}

function ConsoleError({ text }: { text: string }) {
  const [message = "", ...stack] = text.split("\n");
  return (
    <div className="mt-2 mb-1 border-l-2 border-destructive/50 pl-3">
      <p className="font-mono text-xs/5 text-destructive">{message.replace(/^\[error\] /, "")}</p>
      {stack.length > 0 && <CodeBlock text={stack.join("\n")} className="text-muted-foreground" />}
    </div>
  );
}
