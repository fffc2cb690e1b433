import { Fragment } from "react";
import { Dialog, DialogHeader } from "../ui/Dialog.tsx";
import { Keys } from "../ui/Keys.tsx";
import { byGroup, pageFirst, registeredCommands } from "./registry.ts";

/** Lists every key of this page, also those that wait for a selection. */
export function ShortcutSheet({ onClose }: { onClose: () => void }) {
  const groups = byGroup(pageFirst(registeredCommands()).filter(({ keys }) => keys?.length));
  return (
    <Dialog label="Keyboard shortcuts" onClose={onClose} className="max-w-3xl">
      <DialogHeader title="Keyboard shortcuts" onClose={onClose} />
      <div data-autofocus tabIndex={0} className="overflow-y-auto px-4 pt-4 outline-none">
        <div className="gap-10 sm:columns-2">
          {groups.map(([group, commands]) => (
            <div key={group} className="break-inside-avoid pb-5">
              <h3 className="pb-1 text-xs font-medium text-muted-foreground">{group}</h3>
              <dl>
                {commands.map(({ id, title, keys = [] }) => (
                  <div key={id} className="flex items-center justify-between gap-4 py-1">
                    <dt>{title}</dt>
                    <dd className="flex shrink-0 items-center gap-1.5 text-xs text-muted-foreground">
                      {keys.map((key, index) => (
                        <Fragment key={key}>
                          {index > 0 && "or"}
                          <Keys keys={key} />
                        </Fragment>
                      ))}
                    </dd>
                  </div>
                ))}
              </dl>
            </div>
          ))}
        </div>
      </div>
    </Dialog>
  );
}
