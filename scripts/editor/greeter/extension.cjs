// An address can name a file to open, but VS Code then drops every other tab on each reload.
// eslint-disable-next-line @typescript-eslint/no-require-imports
const { Uri, window, workspace } = require("vscode");

exports.activate = async () => {
  if (window.tabGroups.all.some(({ tabs }) => tabs.length > 0)) return;
  await window.showTextDocument(Uri.joinPath(workspace.workspaceFolders[0].uri, "tasks.md"), { preview: false });
};
