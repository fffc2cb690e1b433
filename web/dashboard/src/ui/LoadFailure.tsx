import { Unplug } from "lucide-react";
import { Button } from "./Button.tsx";
import { Placeholder } from "./Placeholder.tsx";

interface Props {
  title: string;
  error: Error;
  onRetry: () => unknown;
}

export function LoadFailure({ title, error, onRetry }: Props) {
  return (
    <Placeholder icon={Unplug} title={title} detail={error.message}>
      <Button onClick={() => onRetry()}>Try again</Button>
    </Placeholder>
  );
}
