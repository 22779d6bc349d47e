import { unique } from "../../base/collections";
import { Refusal } from "../../base/refusal";
import { quote, series } from "../../base/text/words";
import { type Analysis, defaultListIndex, requirePlan } from "../analysis";
import { formatOf } from "../formats";
import { readDocument } from "../formats/read";
import { planList } from "../schedule/plan";
import { followedTasks, type Reference, type ScopeEntry, type Task } from "../schedule/task";
import { convertChecklist } from "./checklistConversion";
import { importNotes, MOST_NAMES } from "./importNotes";
import {
  asUnclearEntry,
  code,
  idValue,
  type ListItem,
  listValue,
  textValue,
  titleText,
  unknownId,
  writeItems,
} from "./listWriter";

export interface Imported {
  /** A markdown document with one `$select` list. */
  readonly text: string;
  /** One sentence for each kind of thing that changed on the way. */
  readonly notes: readonly string[];
}

/** List `number` of another tool's file, or an ordinary checklist, as a `$select` list. It throws a `Refusal`. */
export function importList(analysis: Analysis, number = defaultListIndex(analysis) + 1): Imported {
  const isChecklist = analysis.plans.length === 0 && !analysis.refusal && number === 1;
  return (isChecklist ? importChecklist(analysis) : undefined) ?? importPlan(analysis, number);
}

function importChecklist({ text, options }: Analysis): Imported | undefined {
  const conversion = convertChecklist(text, { files: options.files });
  if (!conversion) return undefined;
  const { edit, list, notes, laterSections } = conversion;
  const around = text.slice(0, edit.start) + text.slice(edit.end);
  const sections = laterSections.length > 0 ? `, with ${series(laterSections.map(quote), "and", MOST_NAMES)}` : "";
  const leftOut = around.trim() ? [`Left out: the text before and after the checklist${sections}.`] : [];
  return { text: list, notes: [...notes, ...leftOut] };
}

function importPlan(analysis: Analysis, number: number): Imported {
  const { list } = requirePlan(analysis, number);
  if (list.syntax) throw new Refusal("This is a $select list already.");
  if (formatOf(list).traits.isContext) throw new Refusal("A plan-N.md file is context, and has no tasks to import.");
  if (list.tasks.length === 0) throw new Refusal("There are no tasks to import.");
  // Read afresh: what triage adds to a plan is about today, and does not belong in the list.
  const { document, options } = analysis;
  const stated = readDocument(document?.text ?? "", options).readLists()[number - 1] ?? list;
  const plan = planList(stated, { parallel: options.parallel });
  plan.graph.enforceEdgeLimit();
  const lines = [
    "Use $select:",
    ...(plan.tasks.some(({ done }) => done) ? ["skip_done: true"] : []),
    "",
    ...writeItems(plan.tasks.filter(({ parent }) => !parent).map(itemOf)),
  ];
  return { text: `${lines.join("\n")}\n`, notes: importNotes(plan, analysis) };
}

function itemOf(task: Task): ListItem {
  const { source } = task;
  const idsOf = (references: readonly Reference[]): string[] => references.flatMap(targetsOf);
  const values = (tokens: readonly { value: string }[]): string[] => tokens.map(({ value }) => value);
  const description = source.description?.split(/\r\n?|\n/) ?? [];
  return {
    head: `- [${task.done ? "x" : " "}] ${titleText(task.title)}`,
    fields: {
      id: idValue(task.id),
      description: description.length === 1 ? textValue(source.description) : undefined,
      workstream: textValue(source.workstream),
      scope: listValue(source.scope.length > 0 ? unique(task.scope.entries.map(writtenPath)) : [], code),
      location: listValue(values(source.location), code),
      validation: listValue(values(source.validation), code),
      depends_on: listValue(unique([...idsOf(task.dependsOn), ...followedTasks(task).map(({ id }) => id)]), idValue),
      related_to: listValue(unique(idsOf(task.relatedTo)), idValue),
    },
    description: description.length > 1 ? description : [],
    subtasks: task.subtasks.map(itemOf),
  };
}

/** What was unclear in the file must lock everything in the list too. */
const writtenPath = ({ path, unclear }: ScopeEntry): string => (unclear ? asUnclearEntry(path) : path);

const targetsOf = ({ token, targets }: Reference): string[] =>
  targets.length > 0 ? targets.map(({ id }) => id) : [unknownId(token.value)];
