import { useInbox } from "../context.ts";
import type { Completion } from "./useCompletion.ts";

const reveal = (option: HTMLElement | null) => option?.scrollIntoView({ block: "nearest" });

export function CompletionList({ id, completion }: { id: string; completion: Completion }) {
  const { texts } = useInbox();
  const { list, active, accept } = completion;
  if (!list) return null;
  if (list.items.length === 0) {
    return (
      <p role="status" className="panel px-3 py-2 text-muted-foreground">
        {list.hint}
      </p>
    );
  }
  return (
    <ul
      id={id}
      role="listbox"
      tabIndex={0}
      aria-label={texts.suggestions}
      // The box keeps the focus.
      onMouseDown={(event) => event.preventDefault()}
      className="max-h-[min(15rem,30dvh)] overflow-y-auto panel bg-popover p-1 shadow-lg"
    >
      {list.items.map((item, index) => (
        <li
          key={index}
          id={`${id}-${index}`}
          ref={index === active ? reveal : undefined}
          role="option"
          aria-selected={index === active}
          onClick={() => accept(item)}
          className="flex control-height cursor-pointer items-center gap-3 rounded-md px-2 hover:bg-muted aria-selected:bg-accent"
        >
          <code className="max-w-full shrink-0 truncate text-xs">{item.text}</code>{" "}
          <span className="truncate text-muted-foreground">{item.detail}</span>
        </li>
      ))}
    </ul>
  );
}
