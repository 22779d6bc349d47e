import { type Tab, TabInputText, TabInputWebview, type Uri, ViewColumn, window } from "vscode";

const showsGraph = (tab: Tab | undefined): boolean =>
  tab?.input instanceof TabInputWebview && tab.input.viewType.includes("orchplan");

/** Where to show a file: where it is open already, and never over one of our graphs. */
export function columnFor(uri: Uri): ViewColumn {
  const { all, activeTabGroup } = window.tabGroups;
  const free = [activeTabGroup, ...all].filter(({ activeTab }) => !showsGraph(activeTab));
  const isFile = (tab: Tab | undefined): boolean =>
    tab?.input instanceof TabInputText && tab.input.uri.toString() === uri.toString();
  const group =
    free.find(({ activeTab }) => isFile(activeTab)) ?? free.find(({ tabs }) => tabs.some(isFile)) ?? free[0];
  return group?.viewColumn ?? ViewColumn.Beside;
}
