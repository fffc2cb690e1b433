import { useCommands } from "../commands/useCommands.ts";
import { useMay } from "../hub/access.ts";
import { useStopWork } from "../hub/writes.ts";
import { toast } from "../ui/toast.ts";

/** Ends the work of `loopback work` on an item, and offers that in the palette. */
export function useStop(id: string | undefined, group: string) {
  const write = useStopWork();
  const mayWrite = useMay("write");
  const enabled = mayWrite && !!id && !write.isPending;

  async function stop() {
    if (!id) return;
    try {
      await write.mutateAsync(id);
      toast({ message: "Stopped. The item is open again." });
    } catch (error) {
      toast({ tone: "error", message: `Not stopped. ${(error as Error).message}` });
    }
  }

  const run = () => void stop();
  useCommands([{ id: "work.stop", title: "Stop the agent", group, enabled, run }]);
  return { enabled, run };
}
