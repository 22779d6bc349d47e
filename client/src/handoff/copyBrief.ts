import { env, QuickPickItemKind, type QuickPickItem, Uri, window, workspace } from "vscode";
import type { BaseLanguageClient } from "vscode-languageclient";
import type { BriefOptions, ListOutline, TaskAddress } from "../../../server/src/protocol/handoff";
import { Refusal } from "../../../server/src/base/refusal";
import { contains } from "../../../server/src/base/text/span";
import { quote } from "../../../server/src/base/text/words";
import { askAbout, inert } from "./ask";

/** The preview names its task. A menu passes a `Uri`, and the palette nothing. */
type Argument = (TaskAddress & BriefOptions & { readonly uri: string | Uri }) | Uri;

export async function copyWorkerBrief(client: BaseLanguageClient, argument?: Argument): Promise<void> {
  const given = argument instanceof Uri ? undefined : argument;
  const editor = window.activeTextEditor;
  const document = given ? await workspace.openTextDocument(Uri.parse(given.uri.toString())) : editor?.document;
  if (!document) throw new Refusal("Open a task list first, to copy the brief of one of its tasks.");
  const ask = askAbout(client, document);
  const cursor = editor ? document.offsetAt(editor.selection.active) : -1;
  const task = given ?? (await chooseTask(await ask("orchplan/handoff/lists", {}), cursor));
  if (!task) return;

  const path = document.isUntitled ? undefined : workspace.asRelativePath(document.uri, false);
  const options = { cap: given?.cap, assumeDisjoint: given?.assumeDisjoint, parallel: given?.parallel };
  await env.clipboard.writeText(
    await ask("orchplan/handoff/brief", { list: task.list, id: task.id, path, ...options }),
  );
  void window.showInformationMessage(inert(`Copied the brief for ${quote(task.id)}.`));
}

/** The innermost task under the cursor, or else the one that the person picks. */
async function chooseTask(lists: readonly ListOutline[], cursor: number): Promise<TaskAddress | undefined> {
  const items: (QuickPickItem & { address?: TaskAddress })[] = [];
  for (const [list, { name, tasks }] of lists.entries()) {
    const underCursor = tasks.findLast(({ span }) => contains(span, cursor));
    if (underCursor) return { list, id: underCursor.id };
    if (lists.length > 1) items.push({ label: inert(name ?? `List ${list + 1}`), kind: QuickPickItemKind.Separator });
    for (const { id, title, place } of tasks)
      items.push({ label: inert(id), description: inert(place), detail: inert(title), address: { list, id } });
  }
  if (!items.some(({ address }) => address)) throw new Refusal("The list has no task to write a brief for.");
  const picked = await window.showQuickPick(items, {
    placeHolder: "Copy the brief of which task?",
    matchOnDetail: true,
  });
  return picked?.address;
}
