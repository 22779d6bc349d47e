import { window } from "vscode";
import { inert } from "../handoff/ask";
import { messageOf } from "../preview/ports";

const SHOW = {
  info: "showInformationMessage",
  warning: "showWarningMessage",
  error: "showErrorMessage",
} as const;

export type Buttons = Readonly<Record<string, (() => unknown) | undefined>>;

/** Shows a notification without waiting for it. A button without a function is left out. */
export function notify(tone: keyof typeof SHOW, text: string, buttons: Buttons = {}): void {
  const labels = Object.keys(buttons).filter((label) => buttons[label]);
  void window[SHOW[tone]](inert(text), ...labels).then((label = "") => showingRefusal(() => buttons[label]?.()));
}

/** For work that no caller waits for, or whose caller would not show the message as plain text. */
export async function showingRefusal(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    notify("warning", messageOf(error));
  }
}

export const confirm = async (question: string, detail: string, yes: string): Promise<boolean> =>
  (await window.showInformationMessage(question, { modal: true, detail }, yes)) === yes;
