// What a worker must know of a plan beside its own task.
import { unique } from "../../../base/collections";
import { frontMatterOf } from "../frontMatter";
import { sectionsOf } from "../issues/sliceSections";
import { parseYaml } from "../issues/yamlTree";
import { scanLines } from "../markdownLines";
import type { SourceTask } from "../model";
import type { TaskList } from "../taskList";
import { recordOf } from "../records";
import type { SourceMap } from "../sourceMap";
import { fieldOf, idOf, itemsOf, parseJson, tokenOf, type Value } from "../tree";
import { parentOf, type PlanWorkspace, withoutRefusals } from "../workspace";
import { companionsOf, roadmapEntryOf } from "./companions";
import { markdownContextOf } from "./markdownContext";

export interface TaskContext {
  /** The text that holds for every task: a goal, conventions. */
  readonly wholePlan?: string;
  /** The phase, story, group or epic that it belongs to, outermost first. */
  readonly above: readonly string[];
  /** What its own record says beside its description. */
  readonly further?: string;
  /** In the form of the document's path. A folder ends in `/`. */
  readonly companions: readonly string[];
}

type Texts = Omit<TaskContext, "companions">;

export function contextOf(sources: SourceMap, list: TaskList, task: SourceTask, given: PlanWorkspace): TaskContext {
  const workspace = withoutRefusals(given);
  const folder = sources.folder ?? parentOf(sources.fileAt(0).path);
  return { ...textsOf(sources, list, task, workspace), companions: companionsOf(list.kind, folder, workspace) };
}

function textsOf(sources: SourceMap, list: TaskList, task: SourceTask, workspace: PlanWorkspace): Texts {
  const { text, folder } = sources;
  if (list.kind === "gsd") return { above: [roadmapEntryOf(folder ?? "", workspace) ?? []].flat() };
  if (list.kind === "beads") return { above: ancestorsOf(task, beadRecords(text)) };
  if (list.kind === "slices") return sliceTexts(text, list, task);
  if (folder !== undefined) {
    const parent = list.tasks.find(({ title }) => title === task.workstream);
    return { above: parent ? [described(parent.title, parent.description)] : [] };
  }
  if (list.context !== undefined) return { wholePlan: list.context, above: [] };
  if (/^\s*(\{|\/[/*])/.test(text) && !list.syntax) return jsonTexts(sources, task);
  return markdownContextOf(text, list, task);
}

const described = (...texts: (string | undefined)[]): string => texts.filter(Boolean).join("\n\n");

const textAt = (record: Value | undefined, key: string): string | undefined => tokenOf(fieldOf(record, key))?.value;

function jsonTexts(sources: SourceMap, task: SourceTask): Texts {
  const strategy = textAt(parseJson(sources.text, recordOf({ sources }, task).span), "testStrategy");
  return {
    above: [],
    further: strategy && `How to test it: ${strategy}`,
  };
}

const beadRecords = (text: string): Value[] =>
  [...text.matchAll(/^[ \t]*\{.*/gm)].map(({ 0: line, index }) =>
    parseJson(text, { start: index, end: index + line.length }),
  );

function sliceTexts(text: string, list: TaskList, task: SourceTask): Texts {
  const records = sectionsOf(scanLines(text))
    .filter(({ yaml, isFirst }) => isFirst && /^ *id *:/m.test(text.slice(yaml.start, yaml.end)))
    .map(({ yaml, heading }) => ({ heading, record: parseYaml(text, yaml) }));
  const preamble = text.slice(frontMatterOf(text)?.bodyStart, records[0]?.heading.start ?? list.span.end);
  return {
    wholePlan: preamble.trim(),
    above: ancestorsOf(
      task,
      records.map(({ record }) => record),
    ),
  };
}

function parentIdOf(record: Value | undefined): string | undefined {
  const link = itemsOf(fieldOf(record, "dependencies")).find((each) =>
    /^parent.child$/i.test(textAt(each, "type") ?? ""),
  );
  return idOf(fieldOf(record, "parent_id") ?? fieldOf(link, "depends_on_id"))?.value;
}

/** The epics and parents of an issue, which are mostly no tasks of the plan. */
function ancestorsOf(task: SourceTask, records: readonly Value[]): string[] {
  const byId = new Map(records.map((record) => [idOf(fieldOf(record, "id"))?.value, record]));
  const own = byId.get(task.id?.value);
  const lineage = new Set(own ? [own] : []);
  for (const record of lineage) {
    const id = parentIdOf(record);
    const parent = id === undefined ? undefined : byId.get(id);
    if (parent) lineage.add(parent);
  }
  const keys = ["title", "description", "design", "acceptance_criteria"];
  const texts = [...lineage].slice(1).map((record) => described(...keys.map((key) => textAt(record, key))));
  return unique(texts).reverse();
}
