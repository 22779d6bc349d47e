import {
  commands,
  type ExtensionContext,
  Selection,
  type TextDocumentChangeEvent,
  Uri,
  window,
  workspace,
} from "vscode";
import {
  type BaseLanguageClient,
  CompletionItemKind,
  CompletionRequest,
  CompletionTriggerKind,
  type Position,
} from "vscode-languageclient";
import { CONTINUE_AT_COMMAND, SUGGEST_COMMAND } from "../../server/src/protocol/lists";
import type { Lists } from "./lists";

/** Opens completion at the cursor, and leaves the cursor alone: the person may be typing already. */
export const SUGGEST_HERE_COMMAND = "orchplan.suggestHere";

const OPENED_BY_SPACE: readonly unknown[] = [CompletionItemKind.Property, CompletionItemKind.Value];
const LETTER = /^[\p{L}\p{N}]$/u;
const REST_OF_WORD = /^[\p{L}\p{N}_-]*$/u;

/** Opens completion where a fix leaves the cursor, and as a word is begun in a list. */
export function registerSuggestions(context: ExtensionContext, client: BaseLanguageClient, lists: Lists): void {
  async function continueAt(uri: string, position: Position): Promise<void> {
    const cursor = client.protocol2CodeConverter.asPosition(position);
    // A fix chosen in the Problems panel leaves the focus there.
    const { activeTextEditor } = window;
    const column = activeTextEditor?.document.uri.toString() === uri ? activeTextEditor.viewColumn : undefined;
    await window.showTextDocument(Uri.parse(uri), { viewColumn: column, selection: new Selection(cursor, cursor) });
    await suggestIfUseful();
  }

  /** Unasked, the widget must not open on nothing, or VS Code fills it with the document's words. */
  async function suggestIfUseful(afterTypedSpace = false): Promise<void> {
    const editor = window.activeTextEditor;
    if (!editor || !client.initializeResult?.capabilities.completionProvider) return;
    const { document, selection } = editor;
    const answer = await client.sendRequest(CompletionRequest.type, {
      ...client.code2ProtocolConverter.asTextDocumentPositionParams(document, selection.active),
      context: { triggerKind: CompletionTriggerKind.TriggerCharacter },
    });
    const items = Array.isArray(answer) ? answer : (answer?.items ?? []);
    // The space has opened the menu of keys or words already. Opening it again would pad it with markdown's snippets.
    if (afterTypedSpace && items.every(({ kind }) => OPENED_BY_SPACE.includes(kind))) return;
    // Typing goes on meanwhile. Only more of the same word leaves the answer true.
    const typed = document.getText(selection.with(selection.active, editor.selection.active));
    if (items.length > 0 && window.activeTextEditor === editor && REST_OF_WORD.test(typed)) {
      await commands.executeCommand(SUGGEST_COMMAND, { auto: true });
    }
  }

  let begunWord = false;
  let afterTypedSpace = false;
  let endOfTypedSpace: number | undefined;
  context.subscriptions.push(
    commands.registerCommand(CONTINUE_AT_COMMAND, continueAt),
    commands.registerCommand(SUGGEST_HERE_COMMAND, () => suggestIfUseful()),
    workspace.onDidChangeTextDocument((event) => {
      const [change] = event.contentChanges;
      if (!change) return;
      begunWord = lists.of(event.document.uri).length > 0 && beginsWord(event);
      afterTypedSpace = change.rangeOffset === endOfTypedSpace;
      endOfTypedSpace = change.text === " " ? change.rangeOffset + 1 : undefined;
    }),
    // The cursor moves after the text has changed.
    window.onDidChangeTextEditorSelection(() => {
      // A server that is restarting has nothing to suggest, which is no fault to report.
      if (begunWord) suggestIfUseful(afterTypedSpace).catch(() => undefined);
      begunWord = false;
    }),
  );
}

/** VS Code does this itself in other languages, but has quick suggestions off for markdown as a whole. */
function beginsWord({ document, contentChanges: [change], reason }: TextDocumentChangeEvent): boolean {
  if (!change || reason !== undefined || !LETTER.test(change.text)) return false;
  if (!workspace.getConfiguration("editor", document).get("suggestOnTriggerCharacters")) return false;
  const { line, character } = change.range.start;
  return !LETTER.test(document.lineAt(line).text.charAt(character - 1));
}
