import type { Summary } from "../protocol/preview";
import { plural } from "../text/words";

export interface Figure {
  readonly text: string;
  readonly meaning: string;
}

export function figures({ tasks, unscheduled, waves, widest, floor, proven }: Summary): Figure[] {
  const all: (Figure | false)[] = [
    { text: plural(tasks, "task"), meaning: "Scheduled tasks. An orchestrator counts as one." },
    {
      text: plural(waves, "wave") + (proven && waves > 1 ? ", fewest possible" : ""),
      meaning: proven
        ? "No order of these tasks, with these scopes and this many agents, needs fewer waves."
        : "The shortest plan that the search found. A shorter one may exist.",
    },
    waves > 0 && { text: `widest ${widest}`, meaning: "The most tasks that run at once." },
    waves > 1 && {
      text: `${floor} by dependencies alone`,
      meaning: "The waves it would take if no scopes collided and agents were unlimited.",
    },
    unscheduled > 0 && { text: `${unscheduled} not scheduled`, meaning: "Blocked, finished or past max_tasks." },
  ];
  return all.filter((figure) => figure !== false);
}

export const summaryLine = (summary: Summary): string =>
  figures(summary)
    .map(({ text }) => text)
    .join(" · ");
