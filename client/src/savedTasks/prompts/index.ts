import { commands, Disposable, type TextDocument, TextDocumentSaveReason, type Uri, window, workspace } from "vscode";
import type { CurrentAudit } from "../currentAudit";
import { forNotification, PROMPT_SCHEME } from "../places";
import { PromptFiles } from "./files";
import { Review } from "./review";
import { DISCARD_COMMAND, registerSigns, REVIEW_COMMAND } from "./signs";
import { type PromptStore, readsTheSame } from "./store";

const isPrompt = ({ uri }: TextDocument): boolean => uri.scheme === PROMPT_SCHEME;

/** A command for the prompt that a lens or a button names, or else for the one in the active editor. */
const registerPromptCommand = (name: string, run: (uri: Uri) => Promise<void>): Disposable =>
  commands.registerCommand(name, (uri = window.activeTextEditor?.document.uri) => {
    const prompt = uri as Uri | undefined;
    return prompt?.scheme === PROMPT_SCHEME ? run(prompt) : undefined;
  });

/** Opens saved prompts as files, keeps them as new as the current audit, and leads a save by hand to the review. */
export function registerPrompts(store: PromptStore, current: CurrentAudit): Disposable {
  const files = new PromptFiles(store);
  const review = new Review(store, current);
  const savedByHand = new WeakSet<TextDocument>();
  /** For each task, the scheduler's text that the person was last warned of. */
  const warnedOf = new Map<string, string>();
  let wasAutoSaveExplained = false;

  const thenReview = (uri: Uri) => (choice: string | undefined) => (choice ? review.start(uri) : undefined);

  /** The editor also holds on to documents whose tabs are closed, and shows them again as they were. */
  async function catchUp(document: TextDocument): Promise<void> {
    const { uri } = document;
    const saved = await store.read(uri.query).catch(() => undefined);
    if (!saved) return;
    const isShown = readsTheSame(saved.text, document.getText());
    if (isShown) await store.restartFrom(uri.query, saved.text);
    else if (!store.hasEdits(document)) files.reload(uri);
    else if (store.hasMovedOn(uri.query) && warnedOf.get(uri.query) !== saved.text) {
      warnedOf.set(uri.query, saved.text);
      if (review.isOpenOn(uri)) return;
      const message = `The prompt of ${uri.query} changed in its scheduler after you began to edit it. Your edits are kept.`;
      void window.showWarningMessage(forNotification(message), "Compare").then(thenReview(uri));
    }
  }

  function afterSave(document: TextDocument): void {
    const { uri } = document;
    if (savedByHand.delete(document)) void review.start(uri);
    else if (store.hasEdits(document) && !wasAutoSaveExplained) {
      wasAutoSaveExplained = true;
      const message = "Auto Save keeps your edits here. The scheduler gets them only after you review them.";
      void window.showInformationMessage(message, "Review and Write").then(thenReview(uri));
    }
  }

  async function discard(uri: Uri): Promise<void> {
    const { document } = await window.showTextDocument(uri);
    await store.forget(uri.query);
    if (document.isDirty) await commands.executeCommand("workbench.action.files.revert");
    else files.reload(uri);
  }

  return Disposable.from(
    workspace.registerFileSystemProvider(PROMPT_SCHEME, files, { isCaseSensitive: true }),
    registerSigns(store),
    registerPromptCommand(REVIEW_COMMAND, (uri) => review.start(uri)),
    registerPromptCommand(DISCARD_COMMAND, discard),
    current.onDidChange(() => Promise.all(workspace.textDocuments.filter(isPrompt).map(catchUp))),
    workspace.onWillSaveTextDocument(({ document, reason }) => {
      if (isPrompt(document) && reason === TextDocumentSaveReason.Manual) savedByHand.add(document);
    }),
    workspace.onDidSaveTextDocument((document) => isPrompt(document) && afterSave(document)),
    workspace.onDidCloseTextDocument((document) => {
      if (isPrompt(document) && !store.hasEdits(document)) void store.forget(document.uri.query);
    }),
  );
}
