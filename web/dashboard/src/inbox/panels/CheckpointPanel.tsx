import { useMutation, useQueryClient } from "@tanstack/react-query";
import { X } from "lucide-react";
import { useRef } from "react";
import { Button } from "../../ui/Button.tsx";
import { submitOnModifiedEnter } from "../../ui/keyEvents.ts";
import type { Checkpoint } from "../ask.ts";
import { useInbox } from "../context.ts";
import { Trouble } from "../Notice.tsx";
import { CHECKPOINT_KEY, useCheckpoint } from "../queries.ts";
import { Panel } from "./Panel.tsx";

interface Props {
  /** The reply being written. The owner keeps it, so that closing the panel loses nothing. */
  reply: string;
  onReply: (text: string) => void;
  onClose: () => void;
}

export function CheckpointPanel({ reply, onReply, onClose }: Props) {
  const { client, texts } = useInbox();
  const queries = useQueryClient();
  const box = useRef<HTMLTextAreaElement>(null);
  const { data } = useCheckpoint();
  const change = useMutation({
    mutationFn: (request: () => Promise<Checkpoint>) => request(),
    onSuccess: (checkpoint) => queries.setQueryData(CHECKPOINT_KEY, checkpoint),
  });
  const canQueue = reply.trim() !== "" && !change.isPending;

  function queue() {
    if (!canQueue) return;
    change.mutate(async () => {
      const checkpoint = await client.queueReply(reply);
      onReply("");
      return checkpoint;
    });
  }

  function remove(id: string) {
    box.current?.focus();
    change.mutate(() => client.removeReply(id));
  }

  return (
    <Panel title={texts.checkpoint} onClose={onClose}>
      <div>
        <label className="flex control-height cursor-pointer items-center justify-between gap-4 font-medium">
          {texts.checkpointSwitch}
          <input
            type="checkbox"
            role="switch"
            checked={data?.enabled ?? false}
            onChange={({ target: { checked } }) =>
              change.mutate(() => client.switchCheckpoint(checked))
            }
            className="h-5 w-9 shrink-0 cursor-pointer appearance-none rounded-full bg-muted-foreground p-0.5 before:block before:size-4 before:rounded-full before:bg-background checked:bg-ring checked:before:translate-x-4 motion-safe:before:transition-transform forced-colors:appearance-auto"
          />
        </label>
        <p className="text-muted-foreground">
          {texts.checkpointDetail} {texts.checkpointSetup}{" "}
          <code className="inline-block text-xs select-all">
            loopback init --checkpoint --write
          </code>
        </p>
      </div>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          queue();
        }}
        className="space-y-3"
      >
        <div>
          <h3 className="font-medium">{texts.queued}</h3>
          <p className="mt-1 text-muted-foreground">{texts.queuedDetail}</p>
        </div>
        {!!data?.replies.length && (
          <ol aria-label={texts.queued} className="divide-y panel">
            {data.replies.map(({ id, body, folder }, index) => (
              <li key={id} className="flex items-center gap-3 p-1 pl-3">
                <span className="text-xs text-muted-foreground tabular-nums">{index + 1}</span>
                <div className="min-w-0 flex-1 py-1">
                  <p dir="auto" className="line-clamp-4 whitespace-pre-wrap">
                    {body}
                  </p>
                  {folder && <p className="text-xs text-muted-foreground">{folder}</p>}
                </div>
                <Button variant="quiet" aria-label={texts.remove(body)} onClick={() => remove(id)}>
                  <X />
                </Button>
              </li>
            ))}
          </ol>
        )}
        <textarea
          ref={box}
          data-autofocus
          dir="auto"
          aria-label={texts.nextReply}
          placeholder={texts.nextReply}
          value={reply}
          readOnly={change.isPending}
          onChange={(event) => onReply(event.target.value)}
          onKeyDown={submitOnModifiedEnter}
          className="lb-textarea"
        />
        {change.error && <Trouble what={texts.notChanged} error={change.error} />}
        <div className="flex justify-end">
          <Button type="submit" variant="primary" disabled={!canQueue}>
            {texts.queue}
          </Button>
        </div>
      </form>
    </Panel>
  );
}
