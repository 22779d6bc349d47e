// Which of a journal's news deserves a notification, and with which buttons.
import { plural, quote, series, shorten } from "../../../server/src/base/text/words";
import type { RunNews, RunState, RunTask } from "../../../server/src/protocol/run";
import { actionsAdvisedIn, needsPerson, type RunAction } from "../../../server/src/protocol/runActions";
import type { BoardPart } from "../../../server/src/protocol/runBoard";
import { progressText } from "../../../server/src/runner/display";

const LONGEST_TEXT = 400;
/** A note on how the run began is no news an hour later. */
const NOTE_LIFE_MS = 5 * 60_000;

export interface Notice {
  readonly tone: "info" | "warning" | "error";
  readonly text: string;
  readonly actions: readonly RunAction[];
  /** What its button for the board shows. */
  readonly part?: BoardPart;
}

/** Of the news after the number `told`, only what still holds is worth an interruption. */
export function noticesOf(state: RunState, told: number, now: number): Notice[] {
  const untold = (state.news ?? []).filter(({ number }) => number > told);
  return [...notes(state, untold, now), ...needs(state, untold), ...ending(state, untold)];
}

function notes(state: RunState, untold: readonly RunNews[], now: number): Notice[] {
  const isPaused = state.tasks.some(({ phase }) => phase === "paused");
  const holds = ({ kind, at, text }: RunNews): boolean =>
    (kind === "note" && now - Date.parse(at) < NOTE_LIFE_MS) ||
    (kind === "paused" && isPaused) ||
    (kind === "halted" && text === state.halt);
  const news = untold.filter(holds);
  if (news.length === 0) return [];
  const text = [...new Set(news.map((each) => shorten(each.text, LONGEST_TEXT)))].join(" ");
  const isPossible = ({ kind }: RunAction): boolean => kind === "configure" || state.runnerPid === undefined;
  const tone = news.some(({ kind }) => kind === "halted") ? "error" : "warning";
  return [{ tone, text, actions: actionsAdvisedIn(text).filter(isPossible) }];
}

const kindOfNeed = ({ phase }: RunTask): RunNews["kind"] =>
  phase === "asking" || phase === "review" ? phase : "failed";

function needs({ tasks }: RunState, untold: readonly RunNews[]): Notice[] {
  const open = tasks.filter(needsPerson).flatMap((task) => {
    const news = untold.findLast(({ id, kind }) => id === task.id && kind === kindOfNeed(task));
    return news ? { task, news } : [];
  });
  const [first, second] = open;
  if (!first) return [];
  const tone = open.some(({ task }) => task.state === "failed") ? "error" : "warning";
  if (second) {
    const text = `${series(open.map(({ task }) => quote(task.id)))} need you.`;
    return [{ tone, text, actions: [], part: "needs" }];
  }
  const text = shorten(first.news.text, LONGEST_TEXT);
  return [
    {
      tone,
      text,
      actions: [...answersTo(first.task, text), ...actionsAdvisedIn(first.news.text).filter(isSetting)],
      part: "needs",
    },
  ];
}

/** An agent's question may name any flag, and none of them is to start or end a run. */
const isSetting = ({ kind }: RunAction): boolean => kind === "configure";

function answersTo({ id, phase, question, failure, log }: RunTask, shownText: string): RunAction[] {
  if (phase === "review") return [{ kind: "review", id }];
  if (!question) {
    const second = failure?.kind === "empty" ? "markDone" : log === undefined ? undefined : "openLog";
    return [{ kind: "retry", id }, ...(second ? [{ kind: second, id } as const] : [])];
  }
  const paths = question.claims.map(({ path }) => path);
  const areAllShown = paths.every((path) => shownText.includes(path));
  return [
    ...(question.text === undefined ? [] : [{ kind: "answer", id } as const]),
    ...(paths.length === 0 ? [] : [{ kind: "allow", id, paths: areAllShown ? paths : undefined } as const]),
  ];
}

function ending(state: RunState, untold: readonly RunNews[]): Notice[] {
  const { runnerPid, finished, progress, base = "the base", halt } = state;
  const has = (wanted: RunNews["kind"]): boolean => untold.some(({ kind }) => kind === wanted);
  if (runnerPid !== undefined) return [];
  if (finished && (has("runnerEnded") || has("landed"))) {
    const text = `The run has finished, with ${plural(progress.total, "task")} done on ${base}.`;
    return [{ tone: "info", text, actions: [{ kind: "report" }], part: "timeline" }];
  }
  if (finished || !has("runnerEnded")) return [];
  const canGoOn = halt === undefined && state.tasks.some(({ phase }) => phase === "stopped");
  const text = `The run has stopped: ${progressText(progress, state.tasks)}.`;
  return [{ tone: "info", text, actions: canGoOn ? [{ kind: "runPlan" }] : [], part: "needs" }];
}
