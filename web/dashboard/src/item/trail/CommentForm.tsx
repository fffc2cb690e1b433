import { randomKey } from "@loopback/api/idempotency";
import { type SubmitEvent, useRef } from "react";
import { pick } from "../../commands/pick.ts";
import { useCommands } from "../../commands/useCommands.ts";
import { useAddComment, useSetStatus } from "../../hub/writes.ts";
import { Button } from "../../ui/Button.tsx";
import { Failure } from "../../ui/Failure.tsx";
import { onEscape } from "../../ui/keyEvents.ts";
import { TextArea } from "../../ui/TextArea.tsx";
import { useDraft } from "../../ui/useDraft.ts";
import { CHOICES, FIELD_NAMES } from "../../workflow/choices.tsx";

export function CommentForm({ itemId }: { itemId: string }) {
  const form = useRef<HTMLFormElement>(null);
  const [body, setBody] = useDraft(`${itemId}:comment`);
  // Kept with the draft: if an answer was lost, sending again adds nothing, even after a reload.
  const [keptKey, keepKey] = useDraft(`${itemId}:comment:key`);
  const comment = useAddComment(itemId, discard);
  const withStatus = useSetStatus(itemId, discard);
  const isBusy = comment.isPending || withStatus.isPending;
  const canSend = body.trim() !== "" && !isBusy;
  const field = () => form.current?.querySelector("textarea");

  useCommands([
    {
      id: "item.comment",
      title: "Comment",
      group: "Item",
      keys: ["m"],
      run: () => field()?.focus(),
    },
  ]);

  function discard() {
    setBody("");
    keepKey("");
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (!canSend) return;
    const key = keptKey || randomKey();
    keepKey(key);
    withStatus.reset();
    comment.mutate({ body, key });
  }

  async function submitWithStatus() {
    const status = await pick(FIELD_NAMES.status, CHOICES.status);
    if (!status) return;
    comment.reset();
    withStatus.mutate({ status, note: body });
  }

  return (
    <form
      ref={form}
      onSubmit={submit}
      onKeyDown={onEscape(() => (document.activeElement as HTMLElement | null)?.blur())}
      className="space-y-2"
    >
      <TextArea
        label="Comment"
        placeholder="Leave a comment, in Markdown. Agents read it with the item."
        value={body}
        readOnly={isBusy}
        onChange={setBody}
      />
      <Failure what="The comment was not saved." error={comment.error} />
      <Failure what="The status was not saved." error={withStatus.error} />
      <div className="flex justify-end gap-2">
        <Button disabled={!canSend} onClick={() => void submitWithStatus()}>
          Add with a status…
        </Button>
        <Button type="submit" variant="primary" disabled={!canSend}>
          Add comment
        </Button>
      </div>
    </form>
  );
}
