import { Volume2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { capsOf } from "../../commands/keys.ts";
import { Button } from "../../ui/Button.tsx";
import { Select } from "../../ui/Select.tsx";
import { useInbox } from "../context.ts";
import { notificationPermission } from "../notify.ts";
import { playSound } from "../sounds.ts";
import { Panel } from "./Panel.tsx";

export function SettingsPanel({ onClose }: { onClose: () => void }) {
  const { host, settings, texts } = useInbox();
  const [permission, setPermission] = useState(notificationPermission);
  return (
    <Panel title={texts.settings} onClose={onClose}>
      <Setting name={texts.sound}>
        <Button disabled={settings.sound === "none"} onClick={() => void playSound(settings.sound)}>
          <Volume2 />
          {texts.preview}
        </Button>
        <Select
          label={texts.sound}
          value={settings.sound}
          options={texts.sounds}
          className="w-32"
          onChange={(sound) => host.settings.change({ sound })}
        />
      </Setting>
      {!host.notifiesItself && (
        <Setting name={texts.notifications}>
          {permission === "default" ? (
            <Button onClick={() => void Notification.requestPermission().then(setPermission)}>
              {texts.allowNotifications}
            </Button>
          ) : (
            <p className="text-muted-foreground">{texts.permissions[permission]}</p>
          )}
        </Setting>
      )}
      <Setting name={texts.sendWith}>
        <Select
          label={texts.sendWith}
          value={settings.ctrlEnterSend ? "modified" : "plain"}
          options={{ modified: capsOf("mod+Enter").join("+"), plain: "Enter" }}
          className="w-32"
          onChange={(key) => host.settings.change({ ctrlEnterSend: key === "modified" })}
        />
      </Setting>
    </Panel>
  );
}

function Setting({ name, children }: { name: string; children: ReactNode }) {
  return (
    <div className="flex flex-wrap items-center gap-2">
      <p className="mr-auto font-medium">{name}</p>
      {children}
    </div>
  );
}
