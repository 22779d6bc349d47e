import { type TextDocument, Uri, ViewColumn, window, workspace } from "vscode";
import type { BaseLanguageClient } from "vscode-languageclient";
import type { ListOutline } from "../../../server/src/protocol/handoff";
import { Refusal } from "../../../server/src/base/refusal";
import { askAbout, inert } from "./ask";

/** Opens the list as an untitled document, so the source stays as it is and nothing is written unasked. */
export async function importFile(client: BaseLanguageClient, uri?: Uri): Promise<void> {
  const document = uri instanceof Uri ? await workspace.openTextDocument(uri) : await chooseSource(client);
  if (!document) return;
  const ask = askAbout(client, document);
  const list = await chooseList(await ask("orchplan/handoff/lists", {}));
  if (list === undefined) return;
  const { text, notes } = await ask("orchplan/handoff/import", { list });
  await window.showTextDocument(await workspace.openTextDocument({ language: "markdown", content: text }));

  const imported = `Imported ${workspace.asRelativePath(document.uri)}.`;
  if (notes.length === 0) void window.showInformationMessage(inert(`${imported} Everything was carried over.`));
  else void showLosses(`${imported} ${notes.join(" ")}`, document.uri);
}

/** Without a button, a notification shows only its first line. */
async function showLosses(message: string, source: Uri): Promise<void> {
  if (await window.showWarningMessage(inert(message), "Show the Original"))
    await window.showTextDocument(source, { viewColumn: ViewColumn.Beside });
}

/** The active file if it is another tool's task file, or else the one that the person picks. */
async function chooseSource(client: BaseLanguageClient): Promise<TextDocument | undefined> {
  const active = window.activeTextEditor?.document;
  try {
    const lists = active ? await askAbout(client, active)("orchplan/handoff/lists", {}) : [];
    if (lists.some(({ isSelect }) => !isSelect)) return active;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  const [picked] =
    (await window.showOpenDialog({
      title: "Import a task file of spec-kit, Kiro, Task Master or beads, or a SLICES.md",
      openLabel: "Import",
      defaultUri: workspace.workspaceFolders?.[0]?.uri,
      filters: { "Task files": ["md", "json", "jsonl"] },
    })) ?? [];
  return picked && workspace.openTextDocument(picked);
}

async function chooseList(lists: readonly ListOutline[]): Promise<number | undefined> {
  if (lists.length === 1) return 0;
  const items = lists.map(({ name, headline }, list) => ({
    label: inert(name ?? `List ${list + 1}`),
    description: headline,
    list,
  }));
  return (await window.showQuickPick(items, { placeHolder: "Import which list?" }))?.list;
}
