import type { Item } from "@loopback/api";
import { pick } from "../../commands/pick.ts";
import { useCommands } from "../../commands/useCommands.ts";
import { useMay } from "../../hub/access.ts";
import { useBulk, useUndo } from "../../hub/bulk.ts";
import { Keys } from "../../ui/Keys.tsx";
import { CHOICES, FIELD_NAMES } from "../../workflow/choices.tsx";
import { SeverityMark } from "../../workflow/SeverityMark.tsx";
import { StatusIcon } from "../../workflow/StatusIcon.tsx";
import { TypeIcon } from "../../workflow/TypeIcon.tsx";
import { SEVERITY_NAMES, STATUS_LABELS, TYPE_LABELS } from "../../workflow/vocabulary.ts";

/** Status, severity and type. Each changes as soon as it is picked, and can be undone. */
export function Triage({ item }: { item: Item }) {
  const change = useBulk();
  const undo = useUndo();
  const mayWrite = useMay("write");
  const fields = (
    [
      {
        field: "status",
        key: "s",
        words: STATUS_LABELS[item.status],
        icon: <StatusIcon status={item.status} verifiedBy={item.verified_by} />,
      },
      {
        field: "severity",
        key: "p",
        words: SEVERITY_NAMES[item.severity],
        icon: <SeverityMark severity={item.severity} />,
      },
      {
        field: "type",
        key: "t",
        words: TYPE_LABELS[item.type],
        icon: <TypeIcon type={item.type} className="text-muted-foreground" />,
      },
    ] as const
  ).map((shown) => ({
    ...shown,
    name: FIELD_NAMES[shown.field],
    run: () => void ask(shown.field),
  }));

  async function ask(field: keyof typeof CHOICES) {
    const value = await pick<string>(FIELD_NAMES[field], CHOICES[field]);
    if (value) await change([item.id], { [field]: value });
  }

  useCommands([
    ...fields.map(({ field, key, run }) => ({
      id: `item.${field}`,
      title: `Set the ${field}…`,
      group: "Item",
      keys: [key],
      enabled: mayWrite,
      run,
    })),
    {
      id: "item.undo",
      title: "Undo the last change",
      group: "Item",
      keys: ["mod+z"],
      enabled: mayWrite,
      run: () => void undo(),
    },
  ]);

  return (
    <div className="flex flex-wrap gap-2 lg:flex-col lg:gap-0.5">
      {fields.map(({ name, key, words, icon, run }) => (
        <button
          key={name}
          type="button"
          aria-label={`${name}: ${words}`}
          aria-haspopup="dialog"
          aria-keyshortcuts={key}
          disabled={!mayWrite}
          onClick={run}
          className="flex control-height items-center gap-2 rounded-md px-2.5 font-medium enabled:cursor-pointer enabled:hover:bg-accent max-lg:border max-lg:bg-card"
        >
          <span aria-hidden className="flex justify-center lg:w-7">
            {icon}
          </span>
          {words}
          {mayWrite && (
            <span aria-hidden className="ml-auto max-lg:hidden">
              <Keys keys={key} />
            </span>
          )}
        </button>
      ))}
    </div>
  );
}
