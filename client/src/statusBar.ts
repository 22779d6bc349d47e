import { type ExtensionContext, StatusBarAlignment, type TextEditor, window } from "vscode";
import { PREVIEW_COMMAND } from "../../server/src/protocol/lists";
import type { Lists } from "./lists";

/** Just left of the editor's own "Ln, Col". */
const PRIORITY = 101;

export function registerStatusBar(context: ExtensionContext, lists: Lists): void {
  const item = window.createStatusBarItem("list", StatusBarAlignment.Right, PRIORITY);
  item.name = "OrchPlan Task List";
  item.tooltip = "Preview OrchPlan";

  function update(): void {
    const list = window.activeTextEditor && listAtCursor(lists, window.activeTextEditor);
    if (!list) {
      item.hide();
      return;
    }
    item.text = `$(type-hierarchy-sub) ${list.headline}`;
    item.accessibilityInformation = { label: `${list.headline}. Preview OrchPlan`, role: "button" };
    item.command = { title: "Preview OrchPlan", command: PREVIEW_COMMAND, arguments: [list.uri, list.index] };
    item.show();
  }

  context.subscriptions.push(
    item,
    lists.onDidChange(update),
    window.onDidChangeActiveTextEditor(update),
    window.onDidChangeTextEditorSelection(update),
  );
}

function listAtCursor(lists: Lists, { document: { uri }, selection: { active } }: TextEditor) {
  return lists
    .of(uri)
    .map((list, index) => ({ ...list, uri, index }))
    .find(({ range }) => range.start.line <= active.line && active.line <= range.end.line);
}
