import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { JobName, JobTarget, RunJobs } from "../../protocol/runJobs";
import { safeName } from "../../runner";
import {
  allowPaths,
  briefOfTask,
  changeSettings,
  endRun,
  finishTask,
  lastRunState,
  markTask,
  openRun,
  replyToTask,
  runPlan,
  runStatus,
  settingsOf,
  startTasks,
  stopRun,
  undoTask,
} from "../runs";
import { readJournal } from "../runs/store";
import { makeTrial } from "./trial";

type Jobs = {
  [Name in JobName]: (params: RunJobs[Name]["params"], signal: AbortSignal) => Promise<RunJobs[Name]["result"]>;
};

export const jobs: Jobs = {
  status: ({ target }) => runStatus(target),
  settings: ({ target, fallback }) => settingsOf(target, fallback),
  configure: ({ target, settings }) => changeSettings(target, settings),
  mark: ({ target, id, mark }) => markTask(target, id, mark),
  reply: ({ target, id, text }) => replyToTask(target, id, text),
  allow: ({ target, id, paths }) => allowPaths(target, id, paths),
  end: ({ target, tick }) => endRun(target, { tick }),
  stop: ({ target, id }) => stopRun(target, id).then(() => null),
  makeTrial,

  finish: ({ target, ...options }, signal) => withoutNews(target, finishTask(target, { ...options, signal })),

  undo: ({ target, id, withDependants }, signal) =>
    withoutNews(target, undoTask(target, id, { withDependants, signal })),

  async start({ target, id, fallback }, signal) {
    const result = await withoutNews(target, startTasks(target, { ids: [id], fallback, signal }));
    const [started] = result.started;
    if (!started) return result;
    const { folder, root } = openRun(target);
    const entries = [...(readJournal(folder)?.tasks.values() ?? [])];
    const key = entries.findLast(({ work }) => work?.worktree === started.worktree)?.key;
    const file = join(folder, "briefs", `${key ?? safeName(id)}.md`);
    const brief = { text: await briefOfTask(target, started.id), file, folder: join(started.worktree, root) };
    for (const each of [dirname(file), brief.folder]) mkdirSync(each, { recursive: true });
    writeFileSync(file, brief.text);
    return { ...result, brief };
  },

  run: ({ target, ...options }, signal) => runPlan(target, { ...options, signal, staysForAnswers: true }),

  async report({ target, format }) {
    const [{ reportOf }, state] = await Promise.all([import("../../runner/report"), lastRunState(target)]);
    return reportOf(state, format);
  },
};

/** The editor tells what the journal has, so a result must not tell it a second time. */
async function withoutNews<Result extends { warnings: string[] }>(
  target: JobTarget,
  work: Promise<Result>,
): Promise<Result> {
  const began = new Date().toISOString();
  const result = await work;
  const news = readJournal(openRun(target).folder)?.news.filter(({ at }) => at >= began) ?? [];
  return { ...result, warnings: result.warnings.filter((warning) => !news.some(({ text }) => text === warning)) };
}
