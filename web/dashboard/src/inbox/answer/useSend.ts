import { useMutation, useQueryClient } from "@tanstack/react-query";
import { HubError } from "../../hub/request.ts";
import { type Answer, type Ask, isPassword } from "../ask.ts";
import { useInbox } from "../context.ts";
import { askKey } from "../queries.ts";
import { saysTheSame } from "./rules.ts";

interface Sending {
  /** A function, because an answer may have to wait for its files. */
  compose: () => Answer | Promise<Answer>;
  /** The answer is what was typed, so the draft has served. */
  usesDraft: boolean;
}

/** Sends an answer. `onSent` is not called if another answer came first. */
export function useSend(ask: Ask, onSent: (id: string) => void) {
  const { client, drafts } = useInbox();
  const queries = useQueryClient();

  async function deliver(answer: Answer): Promise<{ ended: Ask; isOurs: boolean }> {
    try {
      return { ended: await client.answer(ask.id, answer), isOurs: true };
    } catch (error) {
      if (!(error instanceof HubError && error.status === 409)) throw error;
      // The first answer may be this very one, from a try whose response was lost.
      const ended = await client.ask(ask.id);
      if (ended.state === "pending") throw error;
      const first = ended.answer;
      const isOurs =
        first?.action === answer.action && (isPassword(ask) || saysTheSame(first, answer));
      return { ended, isOurs };
    }
  }

  return useMutation({
    // The cache would otherwise hold a password for minutes.
    gcTime: 0,
    async mutationFn({ compose, usesDraft }: Sending) {
      const answer = await compose();
      if (!usesDraft) await drafts.save();
      const { ended, isOurs } = await deliver(answer);
      if (isOurs) drafts.finish(ask.id, usesDraft);
      // A read in flight may predate the answer, and would bring the form back.
      await queries.cancelQueries({ queryKey: askKey(ask.id) });
      queries.setQueryData(askKey(ask.id), ended);
      if (isOurs) onSent(ask.id);
      void queries.invalidateQueries();
    },
  });
}
