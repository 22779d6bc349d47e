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
  // An ordinary checklist holds no list yet. If the file is no checklist either, the import says why.
  const list = await chooseList((await unlessRefused(ask("orchplan/handoff/lists", {}))) ?? []);
  if (list === undefined) return;
  const { text, notes } = await ask("orchplan/handoff/import", { list });
  await window.showTextDocument(await workspace.openTextDocument({ language: "markdown", content: text }));

  const imported = `Imported ${workspace.asRelativePath(document.uri)}.`;
  if (notes.length === 0) void window.showInformationMessage(inert(`${imported} Everything was carried over.`));
  else void showLosses(`${imported} ${notes.join(" ")}`, document.uri);
}

const unlessRefused = <Result>(answer: Promise<Result>): Promise<Result | undefined> =>
  answer.catch((error: unknown) => {
    if (error instanceof Refusal) return undefined;
    throw error;
  });

/** Without a button, a notification shows only its first line. */
async function showLosses(message: string, source: Uri): Promise<void> {
  if (await window.showWarningMessage(inert(message), "Show the Original"))
    await window.showTextDocument(source, { viewColumn: ViewColumn.Beside });
}

/** The active file if it has something to import, or else the one that the person picks. */
async function chooseSource(client: BaseLanguageClient): Promise<TextDocument | undefined> {
  const active = window.activeTextEditor?.document;
  if (active) {
    const ask = askAbout(client, active);
    const lists = await unlessRefused(ask("orchplan/handoff/lists", {}));
    if (lists?.some(({ isSelect }) => !isSelect)) return active;
    const mayBeChecklist = !lists && active.languageId === "markdown";
    if (mayBeChecklist && (await unlessRefused(ask("orchplan/handoff/import", { list: 0 })))) return active;
  }
  const [picked] =
    (await window.showOpenDialog({
      title: "Import a checklist, or the plan of another tool",
      openLabel: "Import",
      defaultUri: workspace.workspaceFolders?.[0]?.uri,
      filters: { "Task files": ["md", "json", "jsonl"] },
    })) ?? [];
  return picked && workspace.openTextDocument(picked);
}

async function chooseList(lists: readonly ListOutline[]): Promise<number | undefined> {
  if (lists.length < 2) return 0;
  const items = lists.map(({ name, headline }, list) => ({
    label: inert(name ?? `List ${list + 1}`),
    description: headline,
    list,
  }));
  return (await window.showQuickPick(items, { placeHolder: "Import which list?" }))?.list;
}
