import { commands, ConfigurationTarget, Disposable, type Memento, window, workspace } from "vscode";
import type { CurrentAudit } from "../currentAudit";
import { InputWatcher } from "./inputWatcher";
import { notifyOf, takeNewFaults } from "./notifications";
import { createStatusItem, showStatus } from "./statusItem";

const SETTING = "orchplan.savedTasks.watch";
const OFFER_ANSWERED = "savedTasks.watchOfferAnswered";

const setWatching = (isOn: boolean) => workspace.getConfiguration().update(SETTING, isOn, ConfigurationTarget.Global);

function startWatch(current: CurrentAudit, memory: Memento): Disposable {
  const item = createStatusItem();
  // Every window audits, and the one that the person is looking at does the telling.
  function tell(): void {
    const report = current.audit?.report;
    if (report && window.state.focused) notifyOf(takeNewFaults(memory, report), report);
  }
  return Disposable.from(
    item,
    current.onDidChange(() => showStatus(item, current)),
    current.onDidChange(tell),
    window.onDidChangeWindowState(tell),
    new InputWatcher(current),
  );
}

/** The audit that nobody asks for. It runs only while the setting is on, and the first audit offers that setting. */
export function registerWatch(current: CurrentAudit, memory: Memento): Disposable {
  let watch: Disposable | undefined;
  let wasOffered = false;

  function followSetting(): void {
    watch?.dispose();
    watch = workspace.getConfiguration().get<unknown>(SETTING) === true ? startWatch(current, memory) : undefined;
  }

  async function turnOn(): Promise<void> {
    // What is on screen already is no news.
    if (current.audit) takeNewFaults(memory, current.audit.report);
    await setWatching(true);
  }

  async function offer(): Promise<void> {
    const isDecided =
      memory.get<boolean>(OFFER_ANSWERED) ?? workspace.getConfiguration().inspect(SETTING)?.globalValue !== undefined;
    if (isDecided || wasOffered || !current.audit?.report.tasks.length) return;
    wasOffered = true;
    const answer = await window.showInformationMessage(
      "Watch your saved tasks? OrchPlan would audit them at start and when their files change, and tell you once of each new fault. It only reads, and starts no agent.",
      "Watch",
      "No Thanks",
    );
    await memory.update(OFFER_ANSWERED, true);
    if (answer === "Watch") await turnOn();
  }

  followSetting();
  return Disposable.from(
    new Disposable(() => void watch?.dispose()),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(SETTING) && followSetting()),
    current.onDidChange(offer),
    commands.registerCommand("orchplan.watchSavedTasks", turnOn),
    commands.registerCommand("orchplan.stopWatchingSavedTasks", () => setWatching(false)),
  );
}
