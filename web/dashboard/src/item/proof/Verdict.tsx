import type { Item, Proof } from "@loopback/api";
import { Check } from "lucide-react";
import { useMay } from "../../hub/access.ts";
import { useSetStatus } from "../../hub/writes.ts";
import { Button } from "../../ui/Button.tsx";
import { Failure } from "../../ui/Failure.tsx";
import { Snippet } from "../../ui/Snippet.tsx";
import { TextArea } from "../../ui/TextArea.tsx";
import { useDraft } from "../../ui/useDraft.ts";
import { fixElsewhere } from "./evidence.ts";

/** The decision that a fix waits for when no replay could settle it. */
export function Verdict({ item, fix }: { item: Item; fix?: Proof }) {
  const [note, setNote] = useDraft(`${item.id}:verdict`);
  const write = useSetStatus(item.id, () => setNote(""));
  const decide = (status: "verified" | "open") =>
    write.mutate({ status, note: note.trim() || undefined });
  const keepsChecks = fix?.checks.some(({ counts, holds }) => counts && holds);
  const isElsewhere = !fix && !!fixElsewhere(item);
  if (!useMay("write")) return null;

  return (
    <div
      role="group"
      aria-label="Is it fixed?"
      className="space-y-3 rounded-lg border border-verified/30 bg-fixed/10 p-4"
    >
      <div>
        <p className="text-base font-semibold">Is it fixed?</p>
        {isElsewhere ? (
          <NextStep branch={item.links.branch} />
        ) : (
          <p className="text-muted-foreground">
            {fix ? "A replay cannot settle this one." : "No replay has shown that it is."} It needs
            a person, here or on the pin.
            {keepsChecks && " Confirming keeps the checks that count as a regression test."}
          </p>
        )}
      </div>
      {isElsewhere && <Snippet name="the command" text={`loopback verify ${item.id}`} />}
      <TextArea
        label="Reason"
        placeholder="If not, say what is still wrong"
        value={note}
        readOnly={write.isPending}
        onChange={setNote}
      />
      <div className="flex gap-2">
        <Button variant="primary" disabled={write.isPending} onClick={() => decide("verified")}>
          <Check />
          Confirm fix
        </Button>
        <Button disabled={write.isPending} onClick={() => decide("open")}>
          Reopen
        </Button>
      </div>
      <Failure what="Your answer was not saved." error={write.error} />
    </div>
  );
}

function NextStep({ branch }: { branch?: string }) {
  return (
    <p className="text-muted-foreground">
      The replay passed on another copy of the app. Once your own has{" "}
      {branch ? (
        <>
          the branch <code className="text-foreground">{branch}</code>
        </>
      ) : (
        "the change"
      )}
      , replay it there to turn the pin green:
    </p>
  );
}
