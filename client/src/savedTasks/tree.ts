import {
  commands,
  EventEmitter,
  type ExtensionContext,
  TreeItem,
  TreeItemCollapsibleState,
  type TreeView,
  window,
} from "vscode";
import type { CurrentAudit } from "./currentAudit";
import { VIEW, withShortPaths } from "./places";
import type { PromptStore } from "./prompts/store";
import { failureRow, rootsOf, type Row } from "./rows";
import { otherHome } from "./server";

function getTreeItem(item: Row): TreeItem {
  const folded = item.children && TreeItemCollapsibleState.Collapsed;
  return Object.assign(new TreeItem(item.label), item, { collapsibleState: item.collapsibleState ?? folded });
}

/** The editor asks for rows only while the view is open, so unfolding it is what makes the first audit. */
export function createTree(context: ExtensionContext, current: CurrentAudit, store: PromptStore): TreeView<Row> {
  const changed = new EventEmitter<void>();

  async function roots(): Promise<Row[]> {
    await current.ready();
    const { audit, failure = "" } = current;
    const rows = audit ? rootsOf(audit.report, store.tasksWithUnwrittenText()) : [failureRow(failure)];
    // A view without rows shows its welcome, which says that it is loading until this is set.
    await commands.executeCommand("setContext", "orchplan.hasNoSavedTasks", rows.length === 0);
    return rows;
  }

  const view = window.createTreeView<Row>(VIEW, {
    showCollapseAll: true,
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getTreeItem,
      getChildren: (parent) => (parent ? parent.children?.() : roots()),
    },
  });

  let drawn = "";
  /** Most audits change nothing, and drawing the rows again could swallow a click. */
  function redraw(): void {
    const wanted = JSON.stringify([current.content, store.tasksWithUnwrittenText()]);
    if (wanted !== drawn) changed.fire();
    drawn = wanted;
    const home = otherHome();
    view.description = home && withShortPaths(home);
  }

  context.subscriptions.push(view, changed, current.onDidChange(redraw), store.onDidChange(redraw));
  return view;
}
