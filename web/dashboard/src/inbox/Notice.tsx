import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { HubError } from "../hub/request.ts";
import { capitalised } from "../text/format.ts";
import { Alert } from "../ui/Failure.tsx";
import { useInbox } from "./context.ts";

interface Props {
  id?: string;
  icon: LucideIcon;
  children: ReactNode;
}

/** Something to know before going on. */
export function Notice({ id, icon: Icon, children }: Props) {
  return (
    <p id={id} className="flex gap-2.5 rounded-lg border border-open/50 bg-open/10 px-3 py-2">
      <Icon className="mt-0.75" />
      <span className="min-w-0">{children}</span>
    </p>
  );
}

/** What could not be done, and why. */
export function Trouble({ what, error }: { what: string; error?: Error }) {
  const { texts } = useInbox();
  const isSilence = error instanceof HubError && error.status === 0;
  return (
    <Alert what={what} why={isSilence ? texts.noAnswer : error && capitalised(error.message)} />
  );
}
