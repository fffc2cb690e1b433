import { CircleAlert } from "lucide-react";
import { capitalised } from "../text/format.ts";

/** Says what could not be done and why. Without an error it shows nothing. */
export function Failure({ what, error }: { what: string; error: Error | null }) {
  return error && <Alert what={what} why={capitalised(error.message).replace(/([^.])$/, "$1.")} />;
}

export function Alert({ what, why }: { what: string; why?: string }) {
  return (
    <p role="alert" className="flex gap-2 whitespace-pre-line text-destructive">
      <CircleAlert className="mt-0.75" />
      <span className="min-w-0">
        <strong className="font-medium">{what}</strong> {why}
      </span>
    </p>
  );
}
