import { Hourglass } from "lucide-react";
import { type Ask, isPassword } from "../ask.ts";
import { useInbox } from "../context.ts";
import { Notice } from "../Notice.tsx";
import { useHasLasted } from "../useHasLasted.ts";

/** An agent whose call has run out takes a few seconds to wait again. */
const MOMENT_MS = 3000;

export function NotWaiting({ ask }: { ask: Ask }) {
  const { texts } = useInbox();
  const hasLeft = useHasLasted(!ask.waiting, MOMENT_MS);
  return (
    <div role="status" className="empty:m-0">
      {hasLeft && (
        <Notice icon={Hourglass}>
          {isPassword(ask) ? texts.notWaitingPassword : texts.notWaiting}{" "}
          <code className="inline-block text-xs select-all">{ask.id}</code>
        </Notice>
      )}
    </div>
  );
}
