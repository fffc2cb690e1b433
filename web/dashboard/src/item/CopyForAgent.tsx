import { Copy } from "lucide-react";
import { useCommands } from "../commands/useCommands.ts";
import { itemPath, send } from "../hub/request.ts";
import { Button } from "../ui/Button.tsx";
import { copyText } from "../ui/clipboard.ts";
import { toast } from "../ui/toast.ts";

const TITLE = "Copy for an agent";

/** Copies the text that `loopback_get_feedback` gives. */
export function CopyForAgent({ id }: { id: string }) {
  const run = () => void copy(`${itemPath(id)}/markdown`);
  useCommands([{ id: "item.copy", title: TITLE, group: "Item", keys: ["y"], run }]);
  return (
    <Button variant="quiet" title={`${TITLE} (Y)`} onClick={run}>
      <Copy />
      <span className="max-sm:sr-only">{TITLE}</span>
    </Button>
  );
}

async function copy(path: string) {
  try {
    const isCopied = await copyText(send(path, {}).then((response) => response.text()));
    if (isCopied) return toast({ message: "Copied. Paste it to any agent." });
    toast({
      tone: "error",
      message: "Not copied. The browser keeps its clipboard from this page.",
      action: { label: "Open the text", run: () => void open(path) },
    });
  } catch (error) {
    toast({ tone: "error", message: `Not copied. ${(error as Error).message}` });
  }
}
