import type { SubmitEvent } from "react";
import { useAddComment } from "../hub/writes.ts";
import { Button } from "../ui/Button.tsx";
import { Failure } from "../ui/Failure.tsx";
import { TextArea } from "../ui/TextArea.tsx";
import { useDraft } from "../ui/useDraft.ts";

export function CommentForm({ itemId }: { itemId: string }) {
  const [body, setBody] = useDraft(`${itemId}:comment`);
  const write = useAddComment(itemId, () => setBody(""));
  const canSend = body.trim() !== "" && !write.isPending;

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (canSend) write.mutate({ body });
  }

  return (
    <form onSubmit={submit} className="space-y-2">
      <TextArea
        label="Comment"
        placeholder="Leave a comment. Agents read it with the item."
        value={body}
        readOnly={write.isPending}
        onChange={setBody}
      />
      <Failure what="The comment was not saved." error={write.error} />
      <div className="flex justify-end">
        <Button type="submit" variant="primary" disabled={!canSend}>
          Add comment
        </Button>
      </div>
    </form>
  );
}
