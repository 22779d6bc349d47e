import { CodeLens, Disposable, EventEmitter, languages, Range, Uri, workspace } from "vscode";
import type { BaseLanguageClient } from "vscode-languageclient";
import { plural } from "../../../server/src/base/text/words";
import type { ListPlaces } from "../../../server/src/protocol/editorRuns";
import type { RunState, RunTask } from "../../../server/src/protocol/run";
import { ACTION_WORDS, actionsFor, isRare, type RunAction } from "../../../server/src/protocol/runActions";
import type { Lists } from "../lists";
import { canActOn } from "./availability";
import { COMMANDS } from "./commandNames";
import type { KnownRuns } from "./knownRuns";

const FIRST_REMINDER_MS = 1_000;
const LAST_REMINDER_MS = 32_000;

/** One lens on each list runs it. During a run, each task that is not merely waiting has its state and its actions. */
export function registerLenses(client: BaseLanguageClient, lists: Lists, runs: KnownRuns): Disposable {
  const changed = new EventEmitter<void>();
  let shown = "";
  /** Set from a refresh until the editor has asked for lenses. */
  let reminder: NodeJS.Timeout | undefined;

  function lensesOf({ plan, list, anchor, hasWork, tasks }: ListPlaces): CodeLens[] {
    const address = { uri: Uri.file(plan).toString(), list };
    const state = runs.of(address)?.state;
    const row = (
      { start }: ListPlaces["anchor"],
      text: string | undefined,
      kinds: readonly RunAction["kind"][],
      id?: string,
    ) =>
      [
        ...(text === undefined ? [] : [{ title: text, command: "" }]),
        ...kinds.map((kind) => ({
          command: COMMANDS[kind],
          title: ACTION_WORDS[kind].label,
          arguments: [{ ...address, id }],
        })),
      ].map((command) => new CodeLens(new Range(start.line, 0, start.line, 0), command));
    if (!state) return hasWork ? row(anchor, undefined, ["runPlan"]) : [];
    const byId = new Map(state.tasks.map((task) => [task.id, task]));
    return [
      ...row(anchor, `${state.progress.done} of ${state.progress.total} done`, planActionsFor(state)),
      ...tasks.flatMap(({ id, range }) => {
        const task = byId.get(id);
        const isShown = task?.agent === "worker" && task.state !== "waiting";
        return isShown ? row(range, stateText(task), lensActionsFor(state, task), id) : [];
      }),
    ];
  }

  /** Each refresh is a request to the language server, and most changes of a run alter no lens. */
  function refreshIfChanged(): void {
    const now = JSON.stringify([
      workspace.isTrusted,
      runs.all.map(({ folder, state }) => [folder, lensTextsOf(state)]),
    ]);
    if (now !== shown && !reminder) refresh(FIRST_REMINDER_MS);
    shown = now;
  }

  /**
   * The editor waits as long as the last answer took, and each refresh begins that wait anew, so a busy run could put
   * it off for good. It also forgets a refresh when it loses the focus.
   */
  function refresh(reminderMs: number): void {
    changed.fire();
    reminder = reminderMs > LAST_REMINDER_MS ? undefined : setTimeout(() => refresh(2 * reminderMs), reminderMs);
  }

  function stopReminding(): void {
    clearTimeout(reminder);
    reminder = undefined;
  }

  return Disposable.from(
    changed,
    { dispose: stopReminding },
    runs.onDidChange(refreshIfChanged),
    lists.onDidChange(() => changed.fire()),
    languages.registerCodeLensProvider(client.clientOptions.documentSelector as never, {
      onDidChangeCodeLenses: changed.event,
      async provideCodeLenses({ uri }) {
        stopReminding();
        const isWanted = lists.of(uri).length > 0 && workspace.getConfiguration("orchplan", uri).get("codeLens");
        if (!isWanted || !canActOn(uri.toString())) return [];
        const places = await runs.ask("orchplan/runs/places", { textDocument: { uri: uri.toString() } });
        return places?.flatMap(lensesOf);
      },
    }),
  );
}

const planActionsFor = ({ runnerPid, finished }: RunState): RunAction["kind"][] =>
  runnerPid !== undefined ? ["stop"] : finished ? ["report", "end"] : ["runPlan", "end"];

const lensActionsFor = (state: RunState, task: RunTask) => actionsFor(state, task).filter((kind) => !isRare(kind));

const lensTextsOf = (state: RunState): unknown[] => [
  planActionsFor(state),
  ...state.tasks.map((task) => [task.id, task.title, stateText(task), lensActionsFor(state, task)]),
];

export function stateText({ state, phase, isByHand, changed }: RunTask): string {
  const name = phase === "working" && isByHand ? "by hand" : phase === "review" ? "in review" : (phase ?? state);
  return changed.length > 0 ? `${name} · ${plural(changed.length, "file")}` : name;
}
