// States of a run, as the hosts show them, made without git or a journal.

const BEGAN = Date.now();

export const minutesAgo = (minutes: number) => new Date(BEGAN - minutes * 60_000).toISOString();

/** From `start` minutes ago, each phase for its minutes, as in "working 3, checking 0.5". One without minutes lasts. */
export function spansOf(start: number, phases: string) {
  let ago = start;
  const spans = phases.split(", ").map((each) => {
    const [phase, minutes] = each.split(" ");
    return { phase, from: minutesAgo(ago), to: minutes && minutesAgo((ago -= Number(minutes))) };
  });
  const last = spans.at(-1);
  return { spans, startedAt: spans[0].from, ...(last.to ? { endedAt: last.to } : { phase: last.phase }) };
}

/** `tasks` gives each id its state, or its fields. A task that has begun gets a worktree and a time. */
export function runOf(tasks: Record<string, string | Record<string, unknown>>, rest = {}) {
  const all = Object.entries(tasks).map(([id, given]) => {
    const fields = (typeof given === "string" ? { state: given } : given) as { state: string; strayDetails? };
    const work = { worktree: `/trees/${id}`, since: "5ince00" };
    const landing = { doneBecause: "landed", commit: "c0ffee0123", since: work.since, changed: [`src/${id}.ts`] };
    const byState = {
      running: { ...work, ...spansOf(3.2, "working") },
      failed: { ...work, ...spansOf(9, "working 6, checking 1") },
      done: { ...landing, ...spansOf(14, "working 4, checking 0.5") },
    }[fields.state];
    const strays = fields.strayDetails?.map(({ path }) => path) ?? [];
    return { id, title: id, agent: "worker", changed: [], strays, strayDetails: [], ...byState, ...fields };
  });
  const workers = all.filter(({ agent }) => agent === "worker");
  const progress = { waiting: 0, ready: 0, running: 0, failed: 0, held: 0, done: 0, total: workers.length };
  for (const { state } of workers) progress[state]++;
  return {
    file: "/project/tasks.md",
    list: 1,
    hasRun: true,
    base: "main",
    startedAt: minutesAgo(15),
    tasks: all,
    conflicts: [],
    orphans: [],
    progress,
    finished: progress.done === progress.total,
    warnings: [],
    ...rest,
  } as never;
}
