import { env, QuickPickItemKind, type QuickPickItem, Uri, window, workspace } from "vscode";
import type { BaseLanguageClient } from "vscode-languageclient";
import type { BriefOptions, ListOutline, TaskAddress } from "../../../server/src/protocol/handoff";
import { Refusal } from "../../../server/src/base/refusal";
import { contains } from "../../../server/src/base/text/span";
import { quote } from "../../../server/src/base/text/words";
import type { ShownPlan } from "../preview/planPanel";
import { askAbout, inert } from "./ask";
import { activeSubject, defaultFirst, listLabel, type Subject } from "./subject";

/** The preview names its task. A menu passes a `Uri`, and the palette nothing. */
type Argument = (TaskAddress & BriefOptions & { readonly uri: string | Uri }) | Uri;

export async function copyWorkerBrief(
  client: BaseLanguageClient,
  shown: ShownPlan | undefined,
  argument?: Argument,
): Promise<void> {
  const given = argument instanceof Uri ? undefined : argument;
  const subject = given ? await namedSubject(given) : await activeSubject(shown);
  if (!subject) throw new Refusal("Open a task list first, to copy the brief of one of its tasks.");
  const { document, options } = subject;
  const ask = askAbout(client, document);
  const editor = window.activeTextEditor;
  const cursor = editor && subject.list === undefined ? document.offsetAt(editor.selection.active) : -1;
  const task = given ?? (await chooseTask(await ask("orchplan/handoff/lists", options), cursor, subject.list));
  if (!task) return;

  const path = document.isUntitled ? undefined : workspace.asRelativePath(document.uri, false);
  await env.clipboard.writeText(
    await ask("orchplan/handoff/brief", {
      list: task.list,
      id: task.id,
      path,
      isTrusted: workspace.isTrusted,
      ...options,
    }),
  );
  void window.showInformationMessage(inert(`Copied the brief for ${quote(task.id)}.`));
}

async function namedSubject({ uri, cap, assumeDisjoint, parallel }: Exclude<Argument, Uri>): Promise<Subject> {
  const document = await workspace.openTextDocument(Uri.parse(uri.toString()));
  return { document, options: { cap, assumeDisjoint, parallel } };
}

/** The innermost task under the cursor, or else the one that the person picks. */
async function chooseTask(
  lists: readonly ListOutline[],
  cursor: number,
  only?: number,
): Promise<TaskAddress | undefined> {
  const items: (QuickPickItem & { address?: TaskAddress })[] = [];
  for (const [list, outline] of defaultFirst(lists).filter(([index]) => index === (only ?? index))) {
    const { tasks } = outline;
    const underCursor = tasks.findLast(({ span }) => contains(span, cursor));
    if (underCursor) return { list, id: underCursor.id };
    if (lists.length > 1) items.push({ label: inert(listLabel(outline, list)), kind: QuickPickItemKind.Separator });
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
