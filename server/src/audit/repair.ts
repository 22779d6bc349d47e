import { createTwoFilesPatch } from "diff";
import { Refusal } from "../base/refusal";
import { MASK } from "../base/text/secrets";
import { quote, series } from "../base/text/words";
import { examineTask, type ExaminedTask, unknownTask } from "./examine";
import { LIMITS } from "./limits";
import type { Machine, Writer } from "./machine";
import { discover, tasksNamed } from "./schedulers";
import { readOwnership } from "./ownership";
import { withSecretsPutBack } from "./reading/maskedText";
import { type Change, keyOf, repairInFile, type SavedTask } from "./task";

export interface RepairRequest {
  readonly workspaces: readonly string[];
  readonly task: string;
  /** A dedicated skill of the task, whose whole file is then the target in place of the prompt. */
  readonly skill?: string;
}

/** A target as its owner held it at one moment. */
export interface RepairTarget {
  readonly task: SavedTask;
  readonly text: string;
  readonly repair: SavedTask["repair"];
  /** Changes whenever the text or any setting of the task does. */
  readonly revision: string;
  /** Other tasks that take their prompt from the same file. */
  readonly sharedWith: readonly string[];
}

/** What a repair is handed. Each reading takes a new machine, since one remembers what it has seen. */
export interface RepairHost {
  machine(): Machine;
  readonly writer: Writer;
}

function dedicatedSkill(
  machine: Machine,
  request: RepairRequest,
  task: SavedTask,
  all: readonly SavedTask[],
): Pick<RepairTarget, "text" | "repair"> {
  const skillsOf = (user: SavedTask) =>
    examineTask(machine, user).chains.flatMap(({ nodes }) => nodes.filter(({ kind }) => kind === "skill"));
  const matches = skillsOf(task).filter(({ label }) => label === request.skill);
  const [node] = matches;
  const name = quote(request.skill ?? "");
  if (!node?.skill?.source) throw new Refusal(`${quote(task.id)} reaches no readable skill named ${name}`);
  if (matches.some(({ file }) => file !== node.file))
    throw new Refusal(`${quote(task.id)} reaches several skills named ${name}`);
  const owner = readOwnership(machine, request.workspaces)(task, node);
  if (owner !== "saved-task")
    throw new Refusal(
      `the skill ${name} belongs to ${owner}, not to the task; if it serves this task alone, list it under audit.dedicatedSkills in .orchplan.json`,
    );
  const others = all.filter((other) => other !== task && skillsOf(other).some(({ file }) => file === node.file));
  if (others.length > 0)
    throw new Refusal(`the skill ${name} is not dedicated: ${series(others.map(({ id }) => id))} also uses it`);
  return { text: node.skill.source.text, repair: repairInFile(node.skill.source) };
}

/** A file that cannot be written is known as such before anyone edits or reviews a new text for it. */
function unlessUnwritable(repair: SavedTask["repair"], writer: Writer): SavedTask["repair"] {
  if (typeof repair === "string") return repair;
  const obstacle = writer.obstacleTo(repair.target);
  return obstacle === undefined ? repair : `${repair.target} cannot be replaced, as ${obstacle}`;
}

/** The other tasks that take their prompt from the same place. */
export function tasksSharingPrompt(task: SavedTask, all: readonly SavedTask[]): SavedTask[] {
  const start = ({ prompt }: SavedTask) => JSON.stringify([prompt?.origin(0).source.file, prompt?.origin(0).start]);
  return all.filter((other) => other !== task && other.prompt && start(other) === start(task));
}

export async function readTarget(host: RepairHost, request: RepairRequest): Promise<RepairTarget> {
  const machine = host.machine();
  const discovery = await discover(machine, request.workspaces);
  const named = tasksNamed(discovery.tasks, request.task);
  const [task] = named;
  if (!task) throw unknownTask(request.task, discovery);
  if (named.length > 1)
    throw new Refusal(`${quote(request.task)} could be ${series(named.map(keyOf), "or")}: name one of them`);
  const target =
    request.skill === undefined
      ? { text: task.prompt?.text ?? "", repair: task.repair }
      : dedicatedSkill(machine, request, task, discovery.tasks);
  const sharing = request.skill === undefined ? tasksSharingPrompt(task, discovery.tasks) : [];
  return {
    text: target.text,
    repair: unlessUnwritable(target.repair, host.writer),
    task,
    revision: machine.digest(JSON.stringify([keyOf(task), task.settings, target.text])),
    sharedWith: sharing.map(keyOf),
  };
}

export function assertFitToWrite(text: string): void {
  if (text.trim() === "") throw new Refusal("the new text is empty");
  if (text.length > LIMITS.promptLength)
    throw new Refusal(`the new text is longer than the limit of ${LIMITS.promptLength} characters`);
  if (text.includes("\0")) throw new Refusal("the new text has a NUL character, so it is not text");
}

/** A text that was made from a report has masks where the target has secrets, and those must never be written. */
export function unmaskedFor(target: RepairTarget, text: string): string {
  const unmasked = withSecretsPutBack(text, target.text);
  if (unmasked) return unmasked.text;
  throw new Refusal(
    `the new text has ${MASK}, and it is not clear which value that stands for. Put the value in its place`,
  );
}

/** The write that gives the target `text`. Throws a `Refusal` if there is no safe one. */
export function changeOf({ task, repair }: RepairTarget, text: string): Change & { readonly target: string } {
  assertFitToWrite(text);
  if (typeof repair === "string")
    throw new Refusal(
      `there is no safe way to write ${quote(task.id)}: ${repair}. Paste the new text where ${task.owner} keeps it`,
    );
  return { ...repair.change(text), target: repair.target };
}

/** A file's last line break is its editor's doing, not a change. */
export const isSameText = (a: string, b: string): boolean =>
  a.replaceAll("\r\n", "\n").trimEnd() === b.replaceAll("\r\n", "\n").trimEnd();

export function diffOfTexts(task: string, saved: string, changed: string): string {
  const lines = (side: string) => `${side.replaceAll("\r\n", "\n").trimEnd()}\n`;
  return createTwoFilesPatch(`${task} (saved)`, `${task} (new)`, lines(saved), lines(changed)).replace(/^=+\n/, "");
}

export const diffOf = ({ task, text }: RepairTarget, changed: string): string =>
  diffOfTexts(keyOf(task), text, changed);

/** Writes `text` if the target is still at `revision`, reads it back through its owner, and resolves the chain again. */
export async function applyRepair(
  host: RepairHost,
  request: RepairRequest,
  seen: Pick<RepairTarget, "revision">,
  text: string,
): Promise<{ after: RepairTarget; examined: ExaminedTask }> {
  const stale = (now: RepairTarget) => {
    if (now.revision !== seen.revision)
      throw new Refusal(`${quote(now.task.id)} changed since it was read, so nothing was written. Look at it again`);
    return now;
  };
  const { target } = changeOf(stale(await readTarget(host, request)), text);
  return host.writer.hold(target, async () => {
    const before = stale(await readTarget(host, request));
    const change = changeOf(before, text);
    await change.write(host.writer);
    // A skill's new text may rename it, so it is read back as the file that it is.
    const own = await readTarget(host, { ...request, task: keyOf(before.task), skill: undefined });
    const after =
      request.skill === undefined ? own : { ...own, text: host.machine().read(target, LIMITS.textBytes).text };
    const differing = !isSameText(after.text.trimStart(), change.prompt.trimStart())
      ? "another text"
      : after.task.settings !== before.task.settings && "other settings";
    if (differing)
      throw new Refusal(
        `the change was written, but ${before.task.owner} now gives back ${differing} for ${quote(before.task.id)}. Check the task there`,
      );
    const examined = examineTask(host.machine(), after.task);
    const ran = { answer: "unknown", evidence: "Only a later run can show it." } as const;
    return { after, examined: { ...examined, claims: { ...examined.claims, ran } } };
  });
}
