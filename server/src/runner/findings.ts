// The trouble of a run, as findings on the plan's present text, which may be newer than the file that the run reads.
import { groupBy } from "../base/collections";
import { contains } from "../base/text/span";
import { quote, series, shorten } from "../base/text/words";
import type { RunConflict, RunState, RunStray, RunTask } from "../protocol/run";
import type { Finding, RuleFinding, Rule } from "../planner/rules/rule";
import { grantedClaim, mergeConflict, outsideScope, taskQuestion } from "../planner/rules/runCodes";
import type { Plan } from "../planner/schedule/plan";
import type { Task } from "../planner/schedule/task";
import { dependencyFix, isAllowed, scopeFix, strayFixes } from "./troubleFixes";

/** A task that reformats a whole project would otherwise bury the list. */
const MOST_STRAY_FINDINGS = 5;
const LONGEST_QUESTION = 1_000;

export interface RunInPlan {
  readonly state: RunState;
  /** The files of the plan, from the project root. */
  readonly planFiles: readonly string[];
  /** False in a worktree's copy of the plan, which the run does not read and a worker may not edit. */
  readonly canFix: boolean;
}

/** Gives the task of the present text for one of a run. An id that is not written changes when the list is reordered. */
export function taskFinder({ tasks }: Plan): (task: Pick<RunTask, "id" | "title">) => Task | undefined {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  return ({ id, title }) => {
    const same = byId.get(id);
    if (same && (same.source.id ?? same.title === title)) return same;
    return tasks.find((task) => !task.source.id && task.title === title);
  };
}

export function runFindings(plan: Plan, run: RunInPlan): Finding[] {
  const { tasks, conflicts } = run.state;
  const find = taskFinder(plan);
  const taskNamed = (id: string): Task | undefined => {
    const known = tasks.find((task) => task.id === id);
    return known && find(known);
  };
  const isSilenced = ({ code, span }: Finding): boolean =>
    plan.list.suppressions.some(
      (each) => (each.codes.length === 0 || each.codes.includes(code)) && contains(each.span, span.start),
    );
  const under = ({ code, severity }: Rule, findings: RuleFinding[]): Finding[] =>
    findings.map((finding) => ({ ...finding, code, severity, fixes: run.canFix ? finding.fixes : undefined }));
  const context = { plan, run, taskNamed };
  const ofConflicts = conflicts.flatMap((conflict) => conflictFindings(context, conflict));
  return [
    ...under(mergeConflict, ofConflicts),
    ...under(
      outsideScope,
      tasks.flatMap((task) => strayFindings(context, task)),
    ),
    ...under(
      taskQuestion,
      tasks.flatMap((task) => questionFindings(context, task)),
    ),
    ...under(
      grantedClaim,
      tasks.flatMap((task) => claimFindings(context, task)),
    ),
  ].filter((each) => !isSilenced(each));
}

interface Context {
  readonly plan: Plan;
  readonly run: RunInPlan;
  readonly taskNamed: (id: string) => Task | undefined;
}

function conflictFindings({ plan, run, taskNamed }: Context, { tasks: ids, files }: RunConflict): RuleFinding[] {
  const where = series(files.map(quote), "and", 8);
  return ids.flatMap((id): RuleFinding[] => {
    const task = taskNamed(id);
    if (!task) return [];
    const otherId = ids.find((each) => each !== id);
    const span = task.source.head;
    if (otherId === undefined) {
      const base = run.state.base ?? "the base";
      const message = `${quote(id)} conflicts with ${base} in ${where}, so it cannot land as it is. Finishing it brings ${base} into its worktree, where the conflict can be resolved.`;
      return [{ span, task, message }];
    }
    const other = taskNamed(otherId);
    const waits = (first?: Task, second?: Task): boolean =>
      first?.dependsOn.some(({ targets }) => targets.some((target) => target === second)) ?? false;
    const [earlier, later] = waits(task, other) ? [otherId, id] : waits(other, task) ? [id, otherId] : [];
    const wayOut =
      earlier === undefined || later === undefined
        ? "Take one edit back, or land one task and resolve the conflict in the other."
        : `By the plan ${quote(earlier)} lands first, and ${quote(later)} then has to resolve it.`;
    return [
      {
        span,
        task,
        message: `${quote(id)} conflicts with ${quote(otherId)} in ${where}, so only one of them can land as it is. ${wayOut}`,
        related: other && [{ span: other.source.head, message: `${quote(otherId)} changed it too.` }],
        fixes: () => (other && earlier === undefined ? dependencyFix(plan, task, other) : []),
      },
    ];
  });
}

function strayFindings({ plan, run, taskNamed }: Context, known: RunTask): RuleFinding[] {
  const { id, changed, question } = known;
  // The question tells of those.
  const strayDetails = known.strayDetails.filter(({ path }) => !question?.claims.some((claim) => claim.path === path));
  const task = strayDetails.length > 0 && taskNamed(id);
  if (!task) return [];
  const isAllowedNow = isAllowed(plan, task, run.planFiles);
  const groups =
    strayDetails.length > MOST_STRAY_FINDINGS
      ? [...groupBy(strayDetails, ({ text }) => text).values()]
      : strayDetails.map((stray) => [stray]);
  return groups.flatMap((group: RunStray[]): RuleFinding[] => {
    const [first] = group;
    if (!first) return [];
    const paths = group.map(({ path }) => path);
    const holders = first.heldBy.flatMap((holder) => taskNamed(holder) ?? []);
    const fact = `${quote(id)} changed ${series(paths.map(quote))}, outside its scope, so it cannot land.`;
    const holding = paths.length > 1 ? first.text.replace(/^It is/, "Each is").replace(/ it\.$/, " them.") : first.text;
    const isPlan = paths.some((path) => run.planFiles.includes(path));
    const awaitsSave = run.canFix && paths.every(isAllowedNow);
    const wayOut = isPlan ? "Take the change back." : "Take the change back, or widen the scope.";
    return [
      {
        span: task.source.head,
        task,
        message: `${fact} ${awaitsSave ? "The plan allows this now, once it is saved." : `${holding} ${wayOut}`}`,
        related: holders.map((holder) => ({ span: holder.source.head, message: `${quote(holder.id)} holds it.` })),
        fixes: () => (isPlan || awaitsSave ? [] : strayFixes(plan, task, { paths, holders, changed })),
      },
    ];
  });
}

function questionFindings({ plan, run, taskNamed }: Context, { id, question, changed }: RunTask): RuleFinding[] {
  const task = question && taskNamed(id);
  if (!task) return [];
  const paths = question.claims.map(({ path }) => path);
  const sentences = [
    paths.length > 0 && `${quote(id)} waits for your permission to change ${series(paths.map(quote))}.`,
    question.text !== undefined &&
      `${quote(id)} asks: ${shorten(question.text.replace(/\s+/g, " "), LONGEST_QUESTION)}`,
  ];
  const isWritable = paths.length > 0 && !paths.some((path) => run.planFiles.includes(path));
  const fixes = () => (isWritable ? scopeFix(plan, task, { paths, changed }) : []);
  return [{ span: task.source.head, task, message: sentences.filter(Boolean).join(" "), fixes }];
}

/** Where the scope cannot be written, there would be nothing to do about it. */
function claimFindings({ plan, run, taskNamed }: Context, { id, claims = [], changed }: RunTask): RuleFinding[] {
  const task = claims.length > 0 && plan.list.syntax && taskNamed(id);
  if (!task) return [];
  const isWritten = isAllowed(plan, task, []);
  const unwritten = claims.filter(({ path }) => !isWritten(path) && !run.planFiles.includes(path));
  const [first, second] = unwritten;
  if (!first) return [];
  const paths = unwritten.map(({ path }) => path);
  const reason = second || !first.reason ? "." : `: ${shorten(first.reason, 200)}`;
  const message = `${quote(id)} was granted ${series(paths.map(quote))}, which its scope does not name${reason}`;
  return [{ span: task.source.head, task, message, fixes: () => scopeFix(plan, task, { paths, changed }) }];
}
