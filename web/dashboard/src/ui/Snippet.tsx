import { Check, Copy } from "lucide-react";
import { useRef, useState } from "react";
import { Button } from "./Button.tsx";

/** Text to paste elsewhere, with a button that copies it. */
export function Snippet({ name, text }: { name: string; text: string }) {
  const code = useRef<HTMLElement>(null);
  const [copied, setCopied] = useState(false);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      // Plain http on a LAN has no clipboard API, so the text is selected for copying by hand.
      if (code.current) getSelection()?.selectAllChildren(code.current);
    }
  }

  return (
    <div className="flex items-start gap-2 panel p-1 pl-3">
      <code ref={code} className="flex-1 self-center py-1.5 text-xs/5 whitespace-pre-wrap">
        {text}
      </code>
      <Button
        variant="quiet"
        aria-label={copied ? "Copied" : `Copy ${name}`}
        onClick={() => void copy()}
        onBlur={() => setCopied(false)}
      >
        {copied ? <Check /> : <Copy />}
      </Button>
    </div>
  );
}
