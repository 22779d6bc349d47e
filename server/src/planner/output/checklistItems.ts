import { remember } from "../../base/memo";
import { unique } from "../../base/collections";
import { itemText, lineToken } from "../formats/checklist";
import { isInWords, readFileList } from "../paths/fileList";
import type { Line } from "../formats/markdownLines";
import { normalizeId } from "../formats/model";
import { type Block, isBlank, linesOf } from "../formats/phased/blocks";
import { StepNames, withoutRemark } from "../formats/phased/references";
import { type Checklist, type Detail, everyStep, isPhase, type Step } from "../formats/phased/steps";
import { IdPool } from "../schedule/ids";
import { idFromTitle } from "../schedule/renaming";
import { asUnclearEntry, code, idValue, type ListItem, listValue, titleText, unknownId } from "./listWriter";

const DEPENDENCY_IN_TITLE = /\((?:depends on|blocked by):? ([^()]+)\)/i;

/** What a step says beyond its title, before ids are given out. */
interface Draft {
  readonly step: Step;
  readonly scope: readonly string[];
  readonly location: readonly string[];
  /** A string is a name that no step has. */
  readonly dependsOn: readonly (Step | string)[];
  readonly kept: readonly Block[];
  readonly description: readonly Block[];
  readonly children: readonly Draft[];
}

/** The steps of a checklist as the items of a `$select` list. */
export class ChecklistItems {
  readonly items: ListItem[];
  /** The names in dependencies that no step has. */
  readonly unknown: string[] = [];
  /** The values of lines such as "Dependencies:" that name no step, and so may name packages. */
  readonly notTasks: string[] = [];
  /** The steps that run in the order of the file. */
  readonly phases: Step[] = [];
  private readonly statesDependencies: boolean;
  private readonly names: StepNames;
  private readonly pool: IdPool;
  /** Only phases, and tasks that are waited for, get an id. */
  private readonly ids = new Map<Step, string>();

  constructor(
    { steps }: Checklist,
    private readonly document: string,
  ) {
    const all = everyStep(steps);
    this.names = new StepNames(all, writtenId);
    this.statesDependencies = all.some(
      (step) => this.dependencyLinesOf(step).length > 0 || DEPENDENCY_IN_TITLE.test(step.title),
    );
    const drafts = this.draftsOf(steps);
    this.pool = new IdPool(["none", ...all.flatMap((step) => writtenId(step) ?? []), ...this.unknown.map(normalizeId)]);
    this.giveIds(drafts);
    this.items = drafts.map((draft) => this.itemOf(draft));
  }

  /** A phase waits for all before it, and a task for the phase before it. A finished one passes no order on. */
  private draftsOf(siblings: readonly Step[]): Draft[] {
    let phase: Step[] = [];
    let tasks: Step[] = [];
    return siblings.map((step) => {
      // An item that holds checkboxes is a phase in all but name, unless the author orders the work in other ways.
      const takesTurn = isPhase(step) || (step.children.length > 0 && !this.statesDependencies);
      if (takesTurn) this.phases.push(step);
      const draft = this.draftOf(step, takesTurn && tasks.length > 0 ? tasks : phase);
      if (isDone(step)) return draft;
      if (takesTurn) [phase, tasks] = [[step], []];
      else tasks.push(step);
      return draft;
    });
  }

  private dependencyLinesOf(step: Step): Detail[] {
    const namesStep = (detail: Detail): boolean =>
      rowsOf(detail).some((row) => this.names.referencesIn(rowText(row), step).some(({ target }) => target));
    return step.details.filter(
      (detail) =>
        detail.key === "depends_on" && (/^(depends|blocked)/.test(detail.label.spelling) || namesStep(detail)),
    );
  }

  private draftOf(step: Step, before: readonly Step[]): Draft {
    const lists = step.details.filter(({ key, isKey }) => key === "scope" && !isKey);
    const files = lists.map((detail) => readFileList(rowsOf(detail)));
    const written = files.flatMap((list) =>
      list.written.map((entry) => (isInWords(entry) ? asUnclearEntry(entry.value) : entry.value)),
    );
    const read = files.flatMap((list) => list.read.map(({ value }) => value));
    const dependencies = this.dependencyLinesOf(step);
    const notTasks = step.details.filter((detail) => detail.key === "depends_on" && !dependencies.includes(detail));
    this.notTasks.push(
      ...notTasks
        .flatMap(rowsOf)
        .flatMap((row) => this.names.referencesIn(rowText(row), step))
        .map(({ written }) => written),
    );
    const texts = [DEPENDENCY_IN_TITLE.exec(step.title)?.[1] ?? "", ...dependencies.flatMap(rowsOf).map(rowText)];
    const references = texts.flatMap((text) => this.names.referencesIn(text, step));
    const dependsOn = references.map(
      ({ written, target }) => target ?? withoutRemark(written).replace(/^[[\s]+|[\].]+$/g, ""),
    );
    this.unknown.push(...dependsOn.filter((each) => typeof each === "string"));

    // A line that says more than its paths or names stays as text too.
    const wordy = [
      ...notTasks,
      ...lists.filter((detail) => saysMore(detail, [...written, ...read])),
      ...dependencies.filter((detail) => rowsOf(detail).some((row) => withoutRemark(rowText(row)) !== rowText(row))),
    ];
    const isReplaced = ({ key }: Detail): boolean => key === "agent" && step.children.length > 0;
    const kept = step.details.filter((detail) => detail.isKey && detail.key !== "depends_on" && !isReplaced(detail));
    return {
      step,
      scope: unique(written),
      location: unique(read),
      dependsOn: unique([...before, ...dependsOn]),
      kept: kept.map(({ block }) => block),
      description: [...step.notes, ...wordy.map(({ block }) => block)].sort((a, b) => a.line.start - b.line.start),
      children: this.draftsOf(step.children),
    };
  }

  private giveIds(drafts: readonly Draft[]): void {
    for (const { step: own, dependsOn, children } of drafts) {
      for (const step of own.mark ? dependsOn : [...dependsOn, own])
        if (typeof step !== "string") remember(this.ids, step, () => writtenId(step) ?? this.pool.take(idOf(step)));
      this.giveIds(children);
    }
  }

  private itemOf({ step, scope, location, dependsOn, kept, description, children }: Draft): ListItem {
    const { mark, box, title } = step;
    const targets = dependsOn.map((each) => (typeof each === "string" ? unknownId(each) : (this.ids.get(each) ?? "")));
    return {
      head: mark ? `${mark} ${box ? `[${box.done ? "x" : " "}] ` : ""}${title}`.trim() : `- ${titleText(title)}`,
      fields: {
        id: writtenId(step) ? undefined : this.ids.get(step),
        scope: listValue(scope, code),
        location: listValue(location, code),
        depends_on: listValue(targets, idValue),
      },
      keptLines: kept.flatMap((block) => this.asBullet(block)),
      description: description.flatMap((block, index) => {
        const previous = description[index - 1];
        const gap = previous && this.document.slice((previous.inner.at(-1) ?? previous.line).end, block.line.start);
        return [...(gap && /\n\s*\n/.test(gap) ? [""] : []), ...this.textOf(block)];
      }),
      subtasks: children.map((child) => this.itemOf(child)),
    };
  }

  private asBullet(block: Block): string[] {
    const lines = this.textOf(block);
    return block.kind === "item" ? lines : lines.map((line, index) => (index === 0 ? "- " : "  ") + line);
  }

  /** The lines of a block as written, moved to the left margin. */
  private textOf(block: Block): string[] {
    const textOfLine = ({ start, end }: Line): string => this.document.slice(start, end).trimEnd();
    const margin = /^\s*/.exec(textOfLine(block.line))?.[0] ?? "";
    return linesOf(block).map((line) => {
      const text = textOfLine(line);
      if (isBlank(line, this.document) || text.startsWith(margin)) return text.slice(margin.length);
      return " ".repeat(Math.max(line.indent - block.line.indent, 0)) + text.trimStart();
    });
  }
}

const isDone = ({ box, children }: Step): boolean =>
  box?.done === true || (children.length > 0 && children.every(isDone));

function writtenId({ title, details }: Step): string | undefined {
  const written = details.findLast(({ key }) => key === "id")?.value.value ?? /^id:(.*)/i.exec(title)?.[1];
  return (written && normalizeId(written.replace(/["'`*]/g, ""))) ?? undefined;
}

/** "Phase 2: Core" is `phase-2`. */
const idOf = ({ title }: Step): string =>
  /^\W*(\p{L}+ \d+)\b/u.exec(title)?.[1]?.toLowerCase().replace(" ", "-") ?? idFromTitle(title);

const rowsOf = ({ value, block }: Detail) => [
  { text: value, indent: -1 },
  ...block.inner.flatMap((line) => (line.text ? { text: itemText(line) ?? lineToken(line), indent: line.indent } : [])),
];

const rowText = ({ text }: ReturnType<typeof rowsOf>[number]): string => text.value;

function saysMore(detail: Detail, paths: readonly string[]): boolean {
  const longestFirst = paths.toSorted((a, b) => b.length - a.length);
  const rest = longestFirst.reduce((text, path) => text.replaceAll(path, ""), rowsOf(detail).map(rowText).join(" "));
  return /[\p{L}\p{N}]/u.test(rest.replace(/\b(and|none)\b/gi, ""));
}
