import { Flag, Languages, Settings2 } from "lucide-react";
import { useState } from "react";
import { Button } from "../ui/Button.tsx";
import { useInbox } from "./context.ts";
import { CheckpointPanel } from "./panels/CheckpointPanel.tsx";
import { SettingsPanel } from "./panels/SettingsPanel.tsx";
import { useCheckpoint } from "./queries.ts";

/** The switch is worded in the language that it leads to. */
const OTHER_LANGUAGE = {
  en: { language: "zh", name: "中文" },
  zh: { language: "en", name: "English" },
} as const;

export function Header() {
  const { host, settings, texts } = useInbox();
  const { data: checkpoint } = useCheckpoint();
  const [panel, setPanel] = useState<"checkpoint" | "settings">();
  const [reply, setReply] = useState("");
  const { language, name } = OTHER_LANGUAGE[settings.language];
  const queued = checkpoint?.replies.length;
  const badge =
    checkpoint?.enabled === false ? texts.checkpointOff : queued && texts.queuedCount(queued);
  const close = () => setPanel(undefined);
  return (
    <div className="flex h-12 shrink-0 items-center border-b pr-1 pl-4 @3xl:gap-1 @3xl:pr-3">
      <h1 className="flex-1 truncate font-medium">{texts.inbox}</h1>
      {!host.isReadOnly && (
        <Button variant="quiet" aria-haspopup="dialog" onClick={() => setPanel("checkpoint")}>
          <Flag />
          {texts.checkpoint} {!!badge && <span className="lb-badge">{badge}</span>}
        </Button>
      )}
      <Button
        variant="quiet"
        lang={language}
        aria-label={name}
        title={name}
        onClick={() => host.settings.change({ language })}
      >
        <Languages />
      </Button>
      <Button
        variant="quiet"
        aria-haspopup="dialog"
        aria-label={texts.settings}
        onClick={() => setPanel("settings")}
      >
        <Settings2 />
      </Button>
      {panel === "checkpoint" && (
        <CheckpointPanel reply={reply} onReply={setReply} onClose={close} />
      )}
      {panel === "settings" && <SettingsPanel onClose={close} />}
    </div>
  );
}
