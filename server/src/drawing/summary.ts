import type { PlanView } from "../protocol/preview";
import { plural } from "../base/text/words";

type Summary = PlanView["summary"];

export interface Figure {
  readonly text: string;
  readonly meaning: string;
}

export function figures(summary: Summary): Figure[] {
  const { tasks, scheduled, done, held, waves, widestWave, dependencyWaves, fewestPossible } = summary;
  const left = tasks - scheduled - done - held;
  const all: (Figure | false)[] = [
    { text: plural(tasks - done, "task") + (done > 0 ? " left" : ""), meaning: "An orchestrator counts as one task." },
    {
      text: plural(waves, "wave") + (fewestPossible && waves > 1 ? ", fewest possible" : ""),
      meaning: fewestPossible
        ? "No order of these tasks, with these scopes and this many agents, needs fewer waves."
        : "It is not proven that no plan is shorter.",
    },
    waves > 0 && { text: `widest ${widestWave}`, meaning: "The most tasks that run at once." },
    dependencyWaves < waves && {
      text: `${dependencyWaves} by dependencies alone`,
      meaning: "The waves it would take if no scopes collided and agents were unlimited.",
    },
    done > 0 && { text: `${done} done`, meaning: "Finished, so not scheduled." },
    held > 0 && { text: `${held} held`, meaning: "Not finished, but the file says that they must not start." },
    left > 0 && { text: `${left} not scheduled`, meaning: "Blocked, or past max_tasks." },
  ];
  return all.filter((figure) => figure !== false);
}

export const summaryLine = (summary: Summary): string =>
  figures(summary)
    .map(({ text }) => text)
    .join(" · ");
