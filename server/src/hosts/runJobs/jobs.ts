import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { progressText, safeName } from "../../runner";
import type { JobName, RunJobs } from "../../protocol/runJobs";
import { briefOfTask, endRun, finishTask, markTask, openRun, runPlan, runStatus, startTasks, stopRun } from "../runs";
import { readJournal } from "../runs/store";
import { makeTrial, standInCommand } from "./trial";

/** The notes with which a run begins come within this time, and are shown as one. */
const GATHERING_MS = 250;

interface JobContext {
  readonly signal: AbortSignal;
  readonly tell: (notes: readonly string[]) => void;
}

type Jobs = {
  [Name in JobName]: (params: RunJobs[Name]["params"], context: JobContext) => Promise<RunJobs[Name]["result"]>;
};

export const jobs: Jobs = {
  status: ({ target }) => runStatus(target),
  finish: ({ target, id, check }, { signal }) => finishTask(target, { id, fallback: { check }, signal }),
  mark: ({ target, id, mark }) => markTask(target, id, mark),
  end: ({ target }) => endRun(target),
  makeTrial,

  async start({ target, id, setup, check }, { signal }) {
    const result = await startTasks(target, { ids: [id], fallback: { setup, check }, signal });
    const [started] = result.started;
    if (!started) return result;
    const { folder, root } = openRun(target);
    const key = [...(readJournal(folder)?.tasks.values() ?? [])].find(
      ({ work }) => work?.worktree === started.worktree,
    )?.key;
    const file = join(folder, "briefs", `${key ?? safeName(id)}.md`);
    const brief = { text: await briefOfTask(target, started.id), file, folder: join(started.worktree, root) };
    for (const each of [dirname(file), brief.folder]) mkdirSync(each, { recursive: true });
    writeFileSync(file, brief.text);
    return { ...result, brief };
  },

  async run({ target, agent = standInCommand(), jobs, setup, check }, { signal, tell }) {
    const notes: string[] = [];
    let gathering: NodeJS.Timeout | undefined;
    let hasTakenUpTask = false as boolean;
    const flush = (): void => {
      gathering = undefined;
      tell(notes.splice(0));
    };
    try {
      const state = await runPlan(target, {
        fallback: { agent, jobs, setup, check },
        signal,
        onNews(event) {
          if (event.kind === "note") notes.push(event.text);
          else if (event.kind === "started") hasTakenUpTask = true;
          gathering ??= setTimeout(flush, GATHERING_MS);
        },
      });
      // Such a run is over before the editor has seen it, and the click would get no answer.
      if (!hasTakenUpTask && !state.finished && !signal.aborted)
        notes.push(`No task can start now: ${progressText(state.progress)}.`);
      return state;
    } finally {
      clearTimeout(gathering);
      if (notes.length > 0) flush();
    }
  },

  stop: ({ target }) => stopRun(target).then(() => null),
};
