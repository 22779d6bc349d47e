import { type ExtensionContext, StatusBarAlignment, window } from "vscode";
import { PREVIEW_COMMAND } from "../../server/src/protocol/lists";
import type { Lists } from "./lists";

/** Just left of the editor's own "Ln, Col". */
const PRIORITY = 101;

export function registerStatusBar(context: ExtensionContext, lists: Lists): void {
  const item = window.createStatusBarItem("list", StatusBarAlignment.Right, PRIORITY);
  item.name = "OrchPlan Task List";
  item.tooltip = "Preview OrchPlan";

  function update(): void {
    const editor = window.activeTextEditor;
    if (!editor) return item.hide();
    const { uri } = editor.document;
    const { line } = editor.selection.active;
    const index = lists.of(uri).findIndex(({ range }) => range.start.line <= line && line <= range.end.line);
    const list = lists.of(uri)[index];
    if (!list) return item.hide();
    item.text = `$(type-hierarchy-sub) ${list.headline}`;
    item.accessibilityInformation = { label: `${list.headline}. Preview OrchPlan`, role: "button" };
    item.command = { title: "Preview OrchPlan", command: PREVIEW_COMMAND, arguments: [uri, index] };
    item.show();
  }

  context.subscriptions.push(
    item,
    lists.onDidChange(update),
    window.onDidChangeActiveTextEditor(update),
    window.onDidChangeTextEditorSelection(update),
  );
}
