// Which tasks an agent judges at one time.
import { appendTo } from "../../base/collections";
import { lacksPrompt } from "../checks/record";
import type { ExaminedTask } from "../examine";
import { LIMITS } from "../limits";
import { textsOf } from "./texts";

export const canBeJudged = ({ task }: ExaminedTask): boolean =>
  task.prompt !== undefined && !lacksPrompt(task) && task.prompt.text.length <= LIMITS.promptLength;

const skillsOf = (examined: ExaminedTask): string[] =>
  textsOf(examined).flatMap(({ node }) => (node.kind === "skill" ? [node.file] : []));

/** The tasks in groups, such that no two groups share a skill. */
export function groupsSharingSkills(tasks: readonly ExaminedTask[]): ExaminedTask[][] {
  const users = new Map<string, ExaminedTask[]>();
  for (const task of tasks) for (const skill of skillsOf(task)) appendTo(users, skill, task);
  const left = new Set(tasks);
  const groups: ExaminedTask[][] = [];
  for (const first of left) {
    const group = new Set([first]);
    for (const task of group) {
      left.delete(task);
      for (const skill of skillsOf(task)) {
        for (const user of users.get(skill) ?? []) group.add(user);
        users.delete(skill);
      }
    }
    groups.push([...group]);
  }
  return groups;
}

function fitsOneTurn(tasks: readonly ExaminedTask[]): boolean {
  const texts = new Set(tasks.flatMap(textsOf).map(({ text }) => text));
  const length = [...texts].reduce((sum, text) => sum + text.length, 0);
  return tasks.length <= LIMITS.judgedAtOnce && length <= LIMITS.quotedInBrief;
}

/** Small groups share a turn, and a large one is never split. */
export function batchesOf(tasks: readonly ExaminedTask[]): ExaminedTask[][] {
  const batches: ExaminedTask[][] = [];
  for (const group of groupsSharingSkills(tasks.filter(canBeJudged))) {
    const last = batches.at(-1);
    if (last && fitsOneTurn([...last, ...group])) last.push(...group);
    else batches.push(group);
  }
  return batches;
}
