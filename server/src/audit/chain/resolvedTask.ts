import { LIMITS } from "../limits";
import type { Machine } from "../machine";
import { isEnglish, type Sentence, sentencesOf } from "../prose/prose";
import type { SavedTask } from "../task";
import { referencesIn } from "./links";
import { type Chain, walk } from "./walk";

/** One task with everything resolved that the checks look at. */
export interface ResolvedTask {
  readonly machine: Machine;
  readonly task: SavedTask;
  /** One for each destination, and at least one. */
  readonly chains: readonly Chain[];
  readonly english: boolean;
  /** The prompt's sentences, for the wording rules: none unless it is English. */
  readonly wording: readonly Sentence[];
}

export function resolveTask(machine: Machine, task: SavedTask): ResolvedTask {
  const written = task.prompt?.text ?? "";
  const text = written.length > LIMITS.promptLength ? "" : written;
  const references = referencesIn(text, task.launch.agent, true);
  const english = isEnglish(text);
  const destinations = task.destinations.length > 0 ? task.destinations : [undefined];
  return {
    machine,
    task,
    chains: destinations.map((destination) => walk(machine, task, references, destination)),
    english,
    wording: english ? sentencesOf(text) : [],
  };
}
