import { analyze, type AnalysisOptions } from "../planner/analysis";
import type { SourceTask } from "../planner/formats/model";
import { type Task, withAncestors } from "../planner/schedule/task";
import { differsOnlyInTicks } from "./editRules";
import { taskLike, ticksInAnyList } from "./planTicks";

/** Whether a worker's edit of the task file does nothing but tick its own task, or set that task's status. */
export function isOwnTick(
  own: Pick<Task, "id" | "title">,
  before: string,
  after: string,
  options: AnalysisOptions,
): boolean {
  const [earlier, later] = [before, after].map((written) => {
    const text = written.replaceAll("\r\n", "\n").trimEnd();
    const analysis = analyze(text, options);
    const found = analysis.plans.flatMap((plan) => {
      const task = taskLike(plan, own);
      return task ? { plan, task } : [];
    });
    // Of several lists, any may have the id.
    const { plan, task } = found.find(({ task }) => task.title === own.title) ?? found[0] ?? {};
    if (!plan || !task) return undefined;
    const [tick] = ticksInAnyList(analysis, plan, [{ task }], new Date(0));
    return { text, task, rest: textWithout(text, task), ticked: (tick?.text ?? text).replaceAll("[X]", "[x]") };
  });
  if (!earlier || !later) return false;
  if (earlier.ticked === later.ticked) return true;
  // The task's tool may record more than we do, such as a time.
  if (earlier.rest !== later.rest) return false;
  if (differsOnlyInTicks(earlier.text, later.text)) return true;
  return (
    earlier.task.state !== later.task.state && definitionOf(earlier.task.source) === definitionOf(later.task.source)
  );
}

/** The file without the task. Who finishes the last subtask may tick its orchestrators too. */
function textWithout(text: string, task: Task): string {
  let rest = text.slice(0, task.source.span.start);
  for (const { source } of withAncestors(task).slice(1)) {
    const { start } = source.span;
    rest = rest.slice(0, start) + rest.slice(start).replace(/^([^\n[]*)\[.\]/, "$1[ ]");
  }
  return rest + text.slice(task.source.span.end);
}

const definitionOf = ({ title, description, scope, dependsOn, validation }: SourceTask): string =>
  JSON.stringify([
    title,
    description,
    ...[scope, dependsOn, validation].map((tokens) => tokens.map(({ value }) => value)),
  ]);
