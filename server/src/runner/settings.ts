import { Refusal } from "../base/refusal";
import { quote } from "../base/text/words";
import { normalizeId } from "../planner/formats/model";
import { type Task, withAncestors } from "../planner/schedule/task";
import type { RunSettings } from "../protocol/run";

/** The first layer that has a setting gives it. An empty command is a setting too, and stands for none. */
export const mergeSettings = <Settings extends object>(...layers: (Settings | undefined)[]): Settings =>
  Object.fromEntries(
    layers.toReversed().flatMap((layer) => Object.entries(layer ?? {}).filter(([, value]) => value !== undefined)),
  ) as Settings;

/** Reads `NAME=AGENT`. */
export function agentChoiceOf(text: string): { name: string; agent: string } {
  const [, name, agent] = /^([^=]+)=(.*\S.*)$/s.exec(text) ?? [];
  if (name && agent) return { name: normalizeId(name), agent };
  throw new Refusal(`--agent-for takes NAME=AGENT, such as docs=claude:haiku, and ${quote(text)} is not that.`);
}

/** The names by which `--agent-for` can mean a task, the strongest first. A subtask also has those of its orchestrators. */
export function namesOf(task: Task): string[] {
  const family = withAncestors(task);
  return [family.map(({ id }) => id), family.map(({ source }) => source.workstream), family.map(({ role }) => role)]
    .flat()
    .flatMap((name) => (name === undefined ? [] : normalizeId(name)));
}

export function agentFor({ agent = "", agentFor: given = [] }: RunSettings, task: Task): string {
  const choices = new Map(
    given
      .filter(Boolean)
      .map(agentChoiceOf)
      .map((choice) => [choice.name, choice.agent]),
  );
  return (
    namesOf(task)
      .map((name) => choices.get(name))
      .find(Boolean) ?? agent
  );
}
