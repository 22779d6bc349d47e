// A saved tab looks finished, so these say that its scheduler does not have the text yet.
import {
  CodeLens,
  Disposable,
  EventEmitter,
  FileDecoration,
  languages,
  Range,
  type TextDocument,
  ThemeColor,
  type Uri,
  window,
  workspace,
} from "vscode";
import { forNotification, PROMPT_SCHEME, promptUri } from "../places";
import type { PromptStore } from "./store";

export const REVIEW_COMMAND = "orchplan.reviewSavedPrompt";
export const DISCARD_COMMAND = "orchplan.discardPromptEdits";

const UNWRITTEN = "Not written to the scheduler yet";

function lensesOf(store: PromptStore, document: TextDocument): CodeLens[] {
  const { uri } = document;
  const lens = (title: string, command = "") =>
    new CodeLens(new Range(0, 0, 0, 0), { title: forNotification(title), command, arguments: [uri] });
  const obstacle = store.obstacleTo(uri.query);
  const discard = store.hasEdits(document) ? [lens("Discard Edits", DISCARD_COMMAND)] : [];
  if (obstacle !== undefined) return [...discard, lens(obstacle)];
  if (discard.length === 0) return [];
  const state = store.hasMovedOn(uri.query) ? "Changed in the scheduler meanwhile" : UNWRITTEN;
  return [lens(state), lens("Review and Write", REVIEW_COMMAND), ...discard];
}

export function registerSigns(store: PromptStore): Disposable {
  const lensesChanged = new EventEmitter<void>();
  const badgeChanged = new EventEmitter<Uri>();
  return Disposable.from(
    lensesChanged,
    badgeChanged,
    store.onDidChange((task) => {
      lensesChanged.fire();
      badgeChanged.fire(promptUri(task));
    }),
    // A change with no content is one between saved and unsaved.
    workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (document.uri.scheme === PROMPT_SCHEME && contentChanges.length === 0) lensesChanged.fire();
    }),
    languages.registerCodeLensProvider(
      { scheme: PROMPT_SCHEME },
      { onDidChangeCodeLenses: lensesChanged.event, provideCodeLenses: (document) => lensesOf(store, document) },
    ),
    window.registerFileDecorationProvider({
      onDidChangeFileDecorations: badgeChanged.event,
      provideFileDecoration: ({ scheme, query }) =>
        scheme === PROMPT_SCHEME && store.hasUnwrittenText(query)
          ? new FileDecoration("M", UNWRITTEN, new ThemeColor("list.warningForeground"))
          : undefined,
    }),
  );
}
