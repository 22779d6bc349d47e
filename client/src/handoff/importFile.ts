import { Uri, ViewColumn, window, workspace } from "vscode";
import type { BaseLanguageClient } from "vscode-languageclient";
import type { ListOutline } from "../../../server/src/protocol/handoff";
import { Refusal } from "../../../server/src/base/refusal";
import { columnFor } from "../preview/columns";
import type { ShownPlan } from "../preview/planPanel";
import { askAbout, inert } from "./ask";
import { activeSubject, defaultFirst, listLabel, type Subject, subjectOf } from "./subject";

/** Opens the list as an untitled document, so the source stays as it is and nothing is written unasked. */
export async function importFile(client: BaseLanguageClient, shown: ShownPlan | undefined, uri?: Uri): Promise<void> {
  const subject =
    uri instanceof Uri ? subjectOf(await workspace.openTextDocument(uri), shown) : await chooseSource(client, shown);
  if (!subject) return;
  const { document, options } = subject;
  const ask = askAbout(client, document);
  // An ordinary checklist holds no list yet. If the file is no checklist either, the import says why.
  const list = subject.list ?? (await chooseList((await unlessRefused(ask("orchplan/handoff/lists", options))) ?? []));
  if (list === undefined) return;
  const { text, notes } = await ask("orchplan/handoff/import", { list, parallel: options.parallel });
  const result = await workspace.openTextDocument({ language: "markdown", content: text });
  await window.showTextDocument(result, columnFor(result.uri));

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

/** The plan in front of the person if it has something to import, or else the file that they pick. */
async function chooseSource(client: BaseLanguageClient, shown: ShownPlan | undefined): Promise<Subject | undefined> {
  const active = await activeSubject(shown);
  if (active) {
    const ask = askAbout(client, active.document);
    const lists = await unlessRefused(ask("orchplan/handoff/lists", {}));
    if (lists?.some(({ isSelect }) => !isSelect)) return active;
    const mayBeChecklist = !lists && active.document.languageId === "markdown";
    if (mayBeChecklist && (await unlessRefused(ask("orchplan/handoff/import", { list: 0 })))) return active;
  }
  const [picked] =
    (await window.showOpenDialog({
      title: "Import a checklist, or the plan of another tool",
      openLabel: "Import",
      defaultUri: workspace.workspaceFolders?.[0]?.uri,
      filters: { "Task files": ["md", "json", "jsonl"] },
    })) ?? [];
  return picked && subjectOf(await workspace.openTextDocument(picked), shown);
}

async function chooseList(lists: readonly ListOutline[]): Promise<number | undefined> {
  if (lists.length < 2) return 0;
  const items = defaultFirst(lists).map(([list, outline]) => ({
    label: inert(listLabel(outline, list)),
    description: outline.headline,
    list,
  }));
  return (await window.showQuickPick(items, { placeHolder: "Import which list?" }))?.list;
}
