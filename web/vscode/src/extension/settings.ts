import * as vscode from "vscode";
import type { InboxSettings, Language } from "../../../dashboard/src/inbox/host.ts";

export const SECTION = "feedback-loop";

/** The manifest holds the defaults. */
interface Settings {
  autoOpenPanel: boolean;
  maximizePanel: boolean;
  flashTaskbar: boolean;
  soundEnabled: boolean;
  soundType: InboxSettings["sound"];
  ctrlEnterSend: boolean;
  binaryPath: string;
}

/** Chosen in the panel, it overrides the display language until the window closes. */
let chosenLanguage: Language | undefined;

export function settings(): Settings {
  return vscode.workspace.getConfiguration().get<Settings>(SECTION)!;
}

export function inboxSettings(): InboxSettings {
  const { ctrlEnterSend, soundEnabled, soundType } = settings();
  const language = chosenLanguage ?? (vscode.env.language.startsWith("zh") ? "zh" : "en");
  return { language, ctrlEnterSend, sound: soundEnabled ? soundType : "none" };
}

/** A change made in the panel becomes a setting, so that the two never disagree. */
export async function changeInboxSettings(patch: Partial<InboxSettings>): Promise<void> {
  chosenLanguage = patch.language ?? chosenLanguage;
  if (patch.ctrlEnterSend !== undefined) await change("ctrlEnterSend", patch.ctrlEnterSend);
  if (patch.sound === undefined) return;
  await change("soundType", patch.sound);
  if (patch.sound !== "none") await change("soundEnabled", true);
}

async function change<Name extends keyof Settings>(name: Name, value: Settings[Name]) {
  const section = vscode.workspace.getConfiguration(SECTION);
  const isSetByWorkspace = section.inspect(name)?.workspaceValue !== undefined;
  const { Global, Workspace } = vscode.ConfigurationTarget;
  await section.update(name, value, isSetByWorkspace ? Workspace : Global);
}
