import type { Attachment } from "@loopback/api";
import { type SubmitEvent, useState } from "react";
import { useAttach } from "../../hub/writes.ts";
import { formatBytes } from "../../text/format.ts";
import { Button } from "../../ui/Button.tsx";
import { Failure } from "../../ui/Failure.tsx";
import { onEscape } from "../../ui/keyEvents.ts";
import { Select } from "../../ui/Select.tsx";

/** The hub's limit. */
const MOST_BYTES = 10 * 1024 * 1024;
const TOO_LARGE = new Error("A file may have 10 MB at most.");

const INTENTS = { reference: "Reference", asset: "Asset" };
const MEANINGS = {
  reference: "Agents look at a reference, and never ship it.",
  asset: "Agents copy an asset to its target path in the repo, and commit it.",
};

interface Props {
  itemId: string;
  file: File;
  onDone: () => void;
}

/** A file that waits to be told what it is for. */
export function NewFile({ itemId, file, onDone }: Props) {
  const [intent, setIntent] = useState<Attachment["intent"]>("reference");
  const [target, setTarget] = useState("");
  const write = useAttach(itemId, onDone);
  const fits = file.size <= MOST_BYTES;

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (!write.isPending) write.mutate({ file, intent, target: target.trim() });
  }

  return (
    <form
      aria-label={`Attach ${file.name}`}
      onSubmit={submit}
      onKeyDown={onEscape(onDone)}
      className="scroll-my-24 space-y-2 panel p-3.5"
    >
      <p>
        <bdi className="mr-1 font-medium">{file.name}</bdi>{" "}
        <span className="text-muted-foreground">{formatBytes(file.size)}</span>
      </p>
      <Failure what="Not attached." error={fits ? write.error : TOO_LARGE} />
      <div className="flex flex-wrap gap-2">
        {fits && (
          <>
            <Select<Attachment["intent"]>
              label="Use"
              options={INTENTS}
              value={intent}
              onChange={setIntent}
            />
            {intent === "asset" && (
              <input
                aria-label="Target path"
                placeholder={`public/${file.name}`}
                spellCheck={false}
                autoCapitalize="none"
                value={target}
                onChange={(event) => setTarget(event.target.value)}
                className="field control-height flex-1 basis-44 font-mono"
              />
            )}
            <Button type="submit" variant="primary" autoFocus disabled={write.isPending}>
              {write.isPending ? "Sending…" : "Attach"}
            </Button>
          </>
        )}
        <Button autoFocus={!fits} disabled={write.isPending} onClick={onDone}>
          Cancel
        </Button>
      </div>
      {fits && <p className="text-xs text-muted-foreground">{MEANINGS[intent]}</p>}
    </form>
  );
}
