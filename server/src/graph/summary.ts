import type { Summary } from "../insight/summary";
import { plural } from "../text/words";

export interface Figure {
  readonly text: string;
  readonly meaning: string;
}

export function figures(summary: Summary): Figure[] {
  const { tasks, scheduled, waves, widestWave, dependencyWaves, fewestPossible } = summary;
  const all: (Figure | false)[] = [
    { text: plural(tasks, "task"), meaning: "An orchestrator counts as one task." },
    {
      text: plural(waves, "wave") + (fewestPossible && waves > 1 ? ", fewest possible" : ""),
      meaning: fewestPossible
        ? "No order of these tasks, with these scopes and this many agents, needs fewer waves."
        : "It is not proven that no plan is shorter.",
    },
    waves > 0 && { text: `widest ${widestWave}`, meaning: "The most tasks that run at once." },
    waves > 1 && {
      text: `${dependencyWaves} by dependencies alone`,
      meaning: "The waves it would take if no scopes collided and agents were unlimited.",
    },
    scheduled < tasks && {
      text: `${tasks - scheduled} not scheduled`,
      meaning: "Blocked, finished or past max_tasks.",
    },
  ];
  return all.filter((figure) => figure !== false);
}

export const summaryLine = (summary: Summary): string =>
  figures(summary)
    .map(({ text }) => text)
    .join(" · ");
