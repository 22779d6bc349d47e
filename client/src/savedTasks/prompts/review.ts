import { env, type TextDocument, type Uri, window, workspace } from "vscode";
import type { SavedPrompt } from "../../../../server/src/protocol/audit";
import type { CurrentAudit } from "../currentAudit";
import { forNotification } from "../places";
import { reasonOf, showRefusal } from "../server";
import { askToWrite } from "./question";
import { type PromptStore, readsTheSame } from "./store";

const NOTE_MS = 6000;

/** The only way from an edited prompt to its scheduler: show the diff, ask, and write what the diff shows. */
export class Review {
  private reviewed: Uri | undefined;

  constructor(
    private readonly store: PromptStore,
    private readonly current: CurrentAudit,
  ) {}

  isOpenOn(uri: Uri): boolean {
    return this.reviewed?.query === uri.query;
  }

  async start(uri: Uri): Promise<void> {
    if (this.reviewed) return;
    this.reviewed = uri;
    try {
      await this.conduct(await workspace.openTextDocument(uri));
    } catch (error) {
      showRefusal(error);
    } finally {
      this.reviewed = undefined;
    }
  }

  private async conduct(document: TextDocument): Promise<void> {
    const task = document.uri.query;
    const saved = await this.store.read(task).catch(() => undefined);
    const obstacle = this.store.obstacleTo(task);
    if (!this.store.hasEdits(document) || (saved && readsTheSame(saved.text, document.getText()))) {
      window.setStatusBarMessage("The prompt has no edits to write.", NOTE_MS);
      return;
    }
    if (!saved || obstacle !== undefined) {
      void offerCopy(document, `${obstacle ?? ""} Your edits are kept here.`);
      return;
    }
    const text = await askToWrite(document, saved, this.store.hasMovedOn(task));
    if (text === undefined || readsTheSame(text, saved.text)) {
      window.setStatusBarMessage("Nothing was written to the scheduler.", NOTE_MS);
      return;
    }
    try {
      await this.write(document, saved, text);
    } catch (error) {
      void this.offerAnother(document.uri, `${reasonOf(error)} Your edits are kept.`);
    }
    void this.current.refresh();
  }

  private async write(document: TextDocument, before: SavedPrompt, text: string): Promise<void> {
    const task = document.uri.query;
    const after = await this.store.write(task, before.revision, text);
    await this.store.restartFrom(task, after.text);
    // What was typed while the write went on is an edit of the new prompt.
    if (!readsTheSame(document.getText(), text)) await this.store.keep(task, document.getText());
    const { saved, available, ran } = after.claims;
    const message = forNotification(`Read back ${task}. Saved: ${saved}. Available: ${available}. Ran: ${ran}.`);
    // An empty prompt cannot be written back.
    const actions = before.text.trim() === "" ? [] : ["Undo"];
    void window.showInformationMessage(message, ...actions).then(async (undo) => {
      if (!undo) return;
      await this.store.write(task, after.revision, before.text).catch(showRefusal);
      await this.current.refresh();
    });
  }

  private async offerAnother(uri: Uri, message: string): Promise<void> {
    if (await window.showWarningMessage(forNotification(message), "Review Again")) await this.start(uri);
  }
}

async function offerCopy(document: TextDocument, message: string): Promise<void> {
  if (await window.showWarningMessage(forNotification(message), "Copy the Text"))
    await env.clipboard.writeText(document.getText());
}
