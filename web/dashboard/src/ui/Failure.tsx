import { CircleAlert } from "lucide-react";

/** Says what could not be done and why. Without an error it shows nothing. */
export function Failure({ what, error }: { what: string; error: Error | null }) {
  if (!error) return null;
  return (
    <p role="alert" className="flex gap-2 whitespace-pre-line text-destructive">
      <CircleAlert className="mt-0.75" />
      <span>
        <strong className="font-medium">{what}</strong> {error.message}
      </span>
    </p>
  );
}
