import { Refusal } from "../base/refusal";
import { nearest } from "../base/text/nearest";
import { quote } from "../base/text/words";
import { type ResolvedTask, resolveTask } from "./chain/resolvedTask";
import { CHECKS } from "./checks";
import type { TaskFinding } from "./checks/check";
import { CODES, isSerious, type Severity } from "./checks/codes";
import { lacksPrompt } from "./checks/record";
import { ranClaim } from "./checks/runs";
import type { Judgement } from "./judging/judgement";
import type { Machine } from "./machine";
import { type Discovery, discover, tasksNamed } from "./schedulers";
import { draftTask } from "./schedulers/draft";
import { LIMITS } from "./limits";
import { type Ownership, readOwnership } from "./ownership";
import type { Claim, SavedTask } from "./task";

export interface AuditRequest {
  /** Open projects: where a project's own tasks and `.orchplan.json` are looked for. */
  readonly workspaces: readonly string[];
  /** Ids or titles that bound the audit. */
  readonly tasks?: readonly string[];
  /** Files with prompts that no scheduler holds yet. */
  readonly drafts?: readonly string[];
}

export interface ExaminedTask extends ResolvedTask {
  readonly findings: readonly (TaskFinding & { readonly severity: Severity })[];
  readonly claims: { readonly saved: Claim; readonly available: Claim; readonly ran: Claim };
  readonly evidenceLimits: readonly string[];
  readonly judgement?: Judgement;
}

/** Everything that an audit found, before it is put into words. */
export interface Examination extends Omit<Discovery, "tasks"> {
  readonly machine: Machine;
  readonly request: AuditRequest;
  readonly tasks: readonly ExaminedTask[];
  /** Every task that was found, also those outside the request. */
  readonly allTasks: readonly SavedTask[];
  readonly ownership: Ownership;
}

/** Why some of a task's skills and files cannot be seen from here. */
function unseenParts({ task, chains }: ResolvedTask): string[] {
  const unseen = chains.flatMap(({ nodes }) =>
    nodes.flatMap(({ links, need }) =>
      links.flatMap(({ target }) => (target.kind === "unseen" && need === "required" ? [target.name] : [])),
    ),
  );
  return [
    ...(task.launch.unseen && unseen.length > 0 ? [`Not all of its skills can be seen: ${task.launch.unseen}.`] : []),
    ...[...new Set(unseen)].map(
      (name) => `Whether the run has the skill ${quote(name)} was not seen: it may come from an account or a plugin.`,
    ),
    ...(task.destinations.some(({ folder }) => folder === undefined)
      ? ["The folder that it runs in is not known."]
      : []),
  ];
}

function availableClaim(resolved: ResolvedTask, findings: ExaminedTask["findings"], unseen: readonly string[]): Claim {
  const broken = findings.filter((finding) => isSerious(finding) && CODES[finding.code].unavailable);
  if (broken.length > 0)
    return {
      answer: "no",
      evidence: `Its chain is broken: ${[...new Set(broken.map(({ code }) => code))].join(", ")}.`,
    };
  if (!resolved.task.prompt || lacksPrompt(resolved.task))
    return { answer: "unknown", evidence: "There is no prompt to follow." };
  const unseenReason = findings.find(({ code }) => code === "limit_exceeded")?.message ?? unseen[0];
  return unseenReason
    ? { answer: "unknown", evidence: unseenReason }
    : { answer: "yes", evidence: "All that it needs resolves where it runs." };
}

export function examineTask(machine: Machine, task: SavedTask): ExaminedTask {
  const resolved = resolveTask(machine, task);
  const findings = CHECKS.flatMap((check) => [...check(resolved)]).map((finding) => ({
    ...finding,
    severity: finding.severity ?? CODES[finding.code].severity,
  }));
  const unseen = unseenParts(resolved);
  return {
    ...resolved,
    findings,
    claims: {
      saved: lacksPrompt(task) ? { answer: "no", evidence: "Its scheduler holds no prompt for it." } : task.saved,
      available: availableClaim(resolved, findings, unseen),
      ran: ranClaim(machine, task),
    },
    evidenceLimits: [
      ...(task.evidenceLimits ?? []),
      ...unseen,
      ...(resolved.english ? [] : ["Its prompt is not in English, so the wording rules did not read it."]),
    ],
  };
}

export function unknownTask(name: string, { tasks, excluded }: Pick<Discovery, "tasks" | "excluded">): Refusal {
  const exclusion = excluded.find(({ id }) => id === name);
  const [near] = nearest(
    name,
    tasks.map(({ id }) => id),
  );
  const advice = exclusion?.reason ?? (near ? `Did you mean ${quote(near)}?` : "`orchplan audit` lists them.");
  return new Refusal(`no saved task is named ${quote(name)}. ${advice}`);
}

function narrowed(discovery: Discovery, names: readonly string[]): Discovery {
  if (names.length === 0) return discovery;
  const excluded = discovery.excluded.filter(({ id }) => names.includes(id));
  const tasks = names.flatMap((name) => {
    const named = tasksNamed(discovery.tasks, name);
    if (named.length === 0 && !excluded.some(({ id }) => id === name)) throw unknownTask(name, discovery);
    return named;
  });
  return { ...discovery, excluded, tasks: [...new Set(tasks)] };
}

export async function examine(machine: Machine, request: AuditRequest): Promise<Examination> {
  const { workspaces, tasks: names = [], drafts: files = [] } = request;
  const ownership = readOwnership(machine, workspaces);
  const drafts = files.map((file) =>
    draftTask(machine, machine.read(file, LIMITS.textBytes), workspaces[0] ?? machine.home),
  );
  const draftsAlone = drafts.length > 0 && names.length === 0;
  const discovery = await discover(machine, workspaces, draftsAlone ? "draft" : undefined);
  const found = narrowed(discovery, names);
  const tasks = [...found.tasks, ...drafts].map((task) => examineTask(machine, task));
  return {
    ...found,
    places: [...found.places, ...files],
    machine,
    request,
    tasks,
    allTasks: discovery.tasks,
    ownership,
  };
}
