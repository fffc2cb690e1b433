import { X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { isComposing } from "../ui/keyEvents.ts";
import { KeysBeside } from "../ui/Keys.tsx";
import { byGroup } from "./registry.ts";

export interface Choice {
  id: string;
  label: string;
  group: string;
  icon?: ReactNode;
  detail?: string;
  keys?: string;
  /** It answers what was typed a moment ago, so Enter waits for its successor. */
  outdated?: boolean;
  run(): void;
}

interface Props {
  label: string;
  placeholder: string;
  typed: string;
  choices: Choice[];
  /** Stands beneath the choices, and is read out when it changes. */
  note?: string;
  /** More choices are on their way, so an early Enter waits for them. */
  busy?: boolean;
  /** A digit in the empty field takes the choice with that key. */
  digitsChoose?: boolean;
  onType: (typed: string) => void;
  onClose: () => void;
  /** Closes the dialog when a choice is taken, if that differs from backing out. */
  onTaken?: () => void;
}

/** A field above a list of choices. The focus stays in the field while the arrows move. */
export function Chooser(props: Props) {
  const { label, placeholder, typed, note, busy, digitsChoose, onType, onClose } = props;
  const listId = useId();
  const [activeId, setActiveId] = useState<string>();
  const enterWaits = useRef(false);

  const groups = byGroup(props.choices);
  const choices = groups.flatMap(([, members]) => members);
  const active = choices.find(({ id }) => id === activeId) ?? choices[0];
  const domId = (choice: Choice) => `${listId}-${choices.indexOf(choice)}`;

  function take(choice: Choice) {
    // The dialog gives the focus back first, so that the choice can move it elsewhere.
    flushSync(props.onTaken ?? onClose);
    choice.run();
  }

  useEffect(() => {
    if (busy || !enterWaits.current) return;
    enterWaits.current = false;
    if (active) queueMicrotask(() => take(active));
  });

  function move(step: number) {
    const next = active && choices.at((choices.indexOf(active) + step) % choices.length);
    if (!next) return;
    setActiveId(next.id);
    document.getElementById(domId(next))?.scrollIntoView({ block: "nearest" });
  }

  function onKeyDown(event: KeyboardEvent) {
    if (isComposing(event)) return;
    const numbered = digitsChoose && !typed && choices.find(({ keys }) => keys === event.key);
    if (numbered) take(numbered);
    else if (event.key === "ArrowDown") move(1);
    else if (event.key === "ArrowUp") move(-1);
    else if (event.key !== "Enter") return;
    else if (active && !active.outdated) take(active);
    else enterWaits.current = !!busy;
    event.preventDefault();
  }

  return (
    <Dialog label={label} onClose={onClose} className={digitsChoose ? "max-w-sm" : "max-w-xl"}>
      <div className="flex shrink-0 items-center border-b pr-2">
        <input
          data-autofocus
          role="combobox"
          aria-label={label}
          aria-autocomplete="list"
          aria-expanded={choices.length > 0}
          aria-controls={listId}
          aria-activedescendant={active && domId(active)}
          // A phone's keyboard would only hide a short list.
          inputMode={digitsChoose && !typed && choices.length < 10 ? "none" : "search"}
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
          placeholder={placeholder}
          value={typed}
          onChange={(event) => {
            enterWaits.current = false;
            setActiveId(undefined);
            onType(event.target.value);
            document.getElementById(listId)?.scrollTo(0, 0);
          }}
          onKeyDown={onKeyDown}
          className="h-12 min-w-0 flex-1 px-4 text-base outline-none placeholder:text-muted-foreground touch:text-[1rem]"
        />
        <Button variant="quiet" aria-label="Close" onClick={onClose}>
          <X />
        </Button>
      </div>
      <div
        id={listId}
        role="listbox"
        aria-label={label}
        hidden={choices.length === 0}
        tabIndex={-1}
        // A press in the list leaves the focus in the field.
        onMouseDown={(event) => event.preventDefault()}
        className="max-h-100 scroll-py-9 overflow-y-auto overscroll-contain p-1.5"
      >
        {groups.map(([group, members]) => (
          <div key={group} role="group" aria-label={group || undefined}>
            {group && (
              <p aria-hidden className="px-2.5 pt-2 pb-1 text-xs font-medium text-muted-foreground">
                {group}
              </p>
            )}
            {members.map((choice) => (
              <div
                key={choice.id}
                id={domId(choice)}
                role="option"
                aria-selected={choice === active}
                onPointerMove={() => setActiveId(choice.id)}
                onClick={() => take(choice)}
                className="flex min-h-9 cursor-pointer items-center gap-2.5 rounded-md px-2.5 aria-selected:bg-border/60 forced-colors:aria-selected:outline touch:min-h-11"
              >
                {choice.icon && (
                  <span aria-hidden className="flex shrink-0">
                    {choice.icon}
                  </span>
                )}
                <span className="flex-1 truncate">{choice.label}</span>{" "}
                {choice.detail && (
                  <span className="max-w-1/4 truncate text-xs text-muted-foreground">
                    {choice.detail}
                  </span>
                )}
                {choice.keys && <KeysBeside keys={choice.keys} />}
              </div>
            ))}
          </div>
        ))}
      </div>
      <p role="status" className="text-center text-muted-foreground not-empty:p-5">
        {note}
      </p>
    </Dialog>
  );
}
