import type { ReactNode } from "react";
import { Dialog, DialogHeader } from "../../ui/Dialog.tsx";
import { useInbox } from "../context.ts";

interface Props {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

export function Panel({ title, onClose, children }: Props) {
  const { texts } = useInbox();
  return (
    <Dialog label={title} onClose={onClose} className="max-w-lg">
      <DialogHeader title={title} closeLabel={texts.close} onClose={onClose} />
      <div className="divide-y overflow-y-auto *:p-4">{children}</div>
    </Dialog>
  );
}
