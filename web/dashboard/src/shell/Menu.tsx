import { Dialog, DialogHeader } from "../ui/Dialog.tsx";
import { FeedbackButton } from "./FeedbackButton.tsx";
import { Navigation } from "./Navigation.tsx";
import { SignedIn } from "./SignedIn.tsx";
import { ThemeToggle } from "./ThemeToggle.tsx";

/** The sidebar's contents, on a narrow screen. */
export function Menu({ onClose }: { onClose: () => void }) {
  return (
    <Dialog label="Menu" onClose={onClose} className="max-w-sm">
      <DialogHeader title="Menu" onClose={onClose} />
      <div className="flex min-h-0 flex-col p-2">
        <Navigation />
        <SignedIn />
      </div>
      <div className="flex shrink-0 items-center border-t p-2">
        <FeedbackButton />
        <ThemeToggle />
      </div>
    </Dialog>
  );
}
