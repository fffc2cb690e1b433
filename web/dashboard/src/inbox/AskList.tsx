import { clsx } from "clsx";
import {
  Flag,
  Info,
  KeyRound,
  ListChecks,
  type LucideIcon,
  ShieldQuestion,
  Text,
  TextCursorInput,
} from "lucide-react";
import { Button } from "../ui/Button.tsx";
import { type Ask, isPassword, titleOf } from "./ask.ts";
import { useInbox } from "./context.ts";
import { outcomeOf } from "./outcome.ts";
import { When } from "./When.tsx";

const ICONS: Record<Ask["kind"], LucideIcon> = {
  input: TextCursorInput,
  choice: ListChecks,
  multiline: Text,
  confirmation: ShieldQuestion,
  info: Info,
  checkpoint: Flag,
};

interface Props {
  title: string;
  asks: Ask[];
  count?: number;
  openId: string | undefined;
  onOpen: (id: string) => void;
  onMore?: (() => void) | undefined;
}

export function AskList({ title, asks, count, openId, onOpen, onMore }: Props) {
  const { texts } = useInbox();
  if (asks.length === 0) return null;
  return (
    <div className="p-2">
      <h2 className="flex justify-between px-2 py-1.5 text-xs font-medium text-muted-foreground">
        {title} <span className="tabular-nums">{count}</span>
      </h2>
      <ul aria-label={title} className="space-y-px">
        {asks.map((ask) => (
          <li key={ask.id}>
            <Row ask={ask} isOpen={ask.id === openId} onOpen={() => onOpen(ask.id)} />
          </li>
        ))}
      </ul>
      {onMore && (
        <Button variant="quiet" className="mt-1 w-full" onClick={onMore}>
          {texts.showMore}
        </Button>
      )}
    </div>
  );
}

function Row({ ask, isOpen, onOpen }: { ask: Ask; isOpen: boolean; onOpen: () => void }) {
  const { texts } = useInbox();
  const Icon = isPassword(ask) ? KeyRound : ICONS[ask.kind];
  const isPending = ask.state === "pending";
  const isUncollected = ask.state === "answered" && !ask.collected_at;
  const folder = ask.folder?.split(/[\\/]/).findLast(Boolean);
  const labels = new Set([ask.agent, ask.project, folder].filter(Boolean));
  return (
    <button
      type="button"
      aria-current={isOpen || undefined}
      onClick={onOpen}
      className="grid w-full cursor-pointer grid-cols-[auto_minmax(0,1fr)_auto] items-center gap-x-2.5 gap-y-0.5 rounded-md p-2 text-left text-xs text-muted-foreground -outline-offset-2 hover:bg-muted aria-[current]:bg-accent"
    >
      <Icon
        role="img"
        aria-label={texts.kinds[ask.kind]}
        className={clsx(isPending && "text-ring")}
      />
      <span className={clsx("truncate text-sm", isPending && "font-medium text-foreground")}>
        {titleOf(ask, texts)}
      </span>
      <span className="text-right">
        <When time={ask.ended_at ?? ask.created_at} />
      </span>
      <span className={clsx("col-start-2 truncate", isPending && "col-span-2")}>
        {[...labels].join(" · ")}
      </span>
      {!isPending && (
        <span className="text-right">
          {isUncollected ? texts.notCollectedShort : outcomeOf(ask, texts)}
        </span>
      )}
    </button>
  );
}
