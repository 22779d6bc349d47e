import { appendTo, flatMap, NONE } from "../../base/collections";
import { once } from "../../base/memo";
import { type Span, spanOf } from "../../base/text/span";
import { quote } from "../../base/text/words";
import { isCertainMention } from "../paths/mentionedPaths";
import { addDependency } from "../insight/dependencyEdits";
import { entryMatcher } from "../paths/entryMatcher";
import { noFiles } from "../project/projectFiles";
import { EVERYTHING, fold, isExclusion, isGlob, literalPart } from "../schedule/paths";
import type { Plan } from "../schedule/plan";
import { mayStartBefore } from "../schedule/precedence";
import { readScopeEntry } from "../paths/scopeEntry";
import type { ScopeEntry, Task } from "../schedule/task";
import type { Use } from "../uses";
import type { RuleFinding, Rule } from "./rule";

interface Write {
  readonly writer: Task;
  readonly entry: ScopeEntry;
}

/** A read is compared with this many writes of one place, which keeps a long chain on one file cheap. */
const MOST_WRITES = 8;
/** Past this many wildcards a glob is too costly to match, and its folder stands for it. */
const MOST_WILDCARDS = 4;

/** A path that a task reads: by its `location`, which has a span, or by its text. */
type Read = Pick<Use, "path" | "kind"> & { readonly written: Span | string };

export const unorderedRead: Rule = {
  code: "unordered_read",
  severity: "info",
  check(plan, text) {
    const scheduled = [...plan.placements.keys()];
    if (!scheduled.some((task) => task.scope.entries.some((entry) => isWritten(task, entry)))) return [];
    const writes = once(() => new WriteIndex(plan));
    return flatMap(scheduled, (task) => {
      const reads = readsOf(plan, task);
      if (reads.length === 0) return [];
      const findings = new Map<Task, RuleFinding>();
      for (const read of reads) {
        const all = writes()
          .near(read.path)
          .filter(({ entry }) => overlaps(plan, entry.path, read.path));
        const write = all.find(({ writer }) => areUnordered(plan, task, writer));
        if (!write) continue;
        const isMissing = read.kind === "import" && namesWholePath(write) && mayBeMissing(plan, task, read.path, all);
        const earlier = findings.get(write.writer);
        if (!earlier || (isMissing && !earlier.severity))
          findings.set(
            write.writer,
            findingOf(plan, task, { ...read, span: spanOfRead(read, task, text) }, write, isMissing),
          );
      }
      return [...findings.values()];
    });
  },
};

/** A bare name in prose may be that of a file in any folder. */
const namesWholePath = ({ writer, entry }: Write): boolean =>
  writer.scope.origin === "written" || entry.path.includes("/");

/** The file is not there, and the task waits for none of those that write it. */
const mayBeMissing = (plan: Plan, task: Task, path: string, writes: readonly Write[]): boolean =>
  plan.files !== noFiles &&
  !plan.files.exists(path) &&
  writes.every(({ writer }) => mayStartBefore(plan, task, writer));

/** An author who names the other task has thought about their order, in whatever words. */
const areUnordered = (plan: Plan, reader: Task, writer: Task): boolean =>
  !reader.source.parallelMark?.mentions.has(writer.claimedId) &&
  mayStartBefore(plan, reader, writer) &&
  mayStartBefore(plan, writer, reader);

/** The paths in a task's location and text that it does not lock itself. */
function readsOf(plan: Plan, task: Task): readonly Read[] {
  const { location, scope: written } = task.source;
  if (location.length === 0 && plan.usesOf(task).length === 0) return NONE;
  // Without a scope, a location is more likely what the task will edit.
  const located = flatMap(written.length > 0 ? location : [], (token) =>
    readScopeEntry(token.value, plan.files).paths.map((path): Read => ({
      path,
      kind: "mention",
      written: spanOf(token),
    })),
  );
  const reads = located.concat(plan.usesOf(task).filter(({ isSure }) => isSure));
  const isLocked = (path: string): boolean =>
    task.scope.entries.some(({ prefixes }) =>
      prefixes.some((prefix) => prefix.startsWith(path) || path.startsWith(prefix)),
    );
  return reads.filter(({ path }) => !isExclusion(path) && !isLocked(`${fold(literalPart(path))}/`));
}

/** Escapes may hide the words, as in a string of JSON. The task's first line then stands for them. */
function spanOfRead({ written }: Read, { source }: Task, text: string): Span {
  if (typeof written !== "string") return written;
  const own = text.slice(source.span.start, source.span.end);
  const isWhole = (index: number): boolean => !/[\w/]/.test(own.charAt(index - 1) + own.charAt(index + written.length));
  let index = own.indexOf(written);
  while (index >= 0 && !isWhole(index)) index = own.indexOf(written, index + 1);
  return index < 0
    ? spanOf(source.head)
    : { start: source.span.start + index, end: source.span.start + index + written.length };
}

/** What tasks write beyond doubt, by the folder or file at which each entry starts. */
class WriteIndex {
  private readonly at = new Map<string, Write[]>();
  private readonly below = new Map<string, Write[]>();

  constructor(plan: Plan) {
    for (const writer of plan.placements.keys()) {
      for (const entry of writer.scope.entries.filter((each) => isWritten(writer, each))) {
        const place = fold(literalPart(entry.path));
        appendTo(this.at, place, { writer, entry });
        for (const folder of foldersAbove(place)) appendTo(this.below, folder, { writer, entry });
      }
    }
  }

  /** The writes that start at `path`, above it or below it. */
  near(path: string): Write[] {
    const place = fold(literalPart(path));
    const lists = [...[place, ...foldersAbove(place)].map((each) => this.at.get(each)), this.below.get(place)];
    return lists.flatMap((writes = []) => writes.slice(0, MOST_WRITES));
  }
}

/** Of two paths that are near each other, only a glob can leave out the other. */
function overlaps({ files }: Plan, written: string, read: string): boolean {
  if (isGlob(written) === isGlob(read)) return true;
  const [glob, path] = isGlob(written) ? [written, fold(read)] : [read, fold(written)];
  const isCostly = (glob.match(/\*+/g)?.length ?? 0) > MOST_WILDCARDS;
  return isCostly || `${fold(literalPart(glob))}/`.startsWith(`${path}/`) || entryMatcher(glob, files)(path);
}

function isWritten({ scope }: Task, { token, shared, prefixes }: ScopeEntry): boolean {
  if (!token || shared || prefixes.length === 0 || prefixes.includes(EVERYTHING)) return false;
  return scope.origin === "written" || isCertainMention(token);
}

const foldersAbove = (path: string): string[] => Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index));

function findingOf(
  plan: Plan,
  task: Task,
  read: Read & { span: Span },
  { writer, entry }: Write,
  isMissing: boolean,
): RuleFinding {
  const fact = `${quote(task.id)} ${read.kind === "import" ? "imports" : "reads"} ${quote(read.path)}, which ${quote(writer.id)}`;
  return {
    span: read.span,
    severity: isMissing ? "warning" : undefined,
    message: isMissing
      ? `${fact} creates, and nothing orders the two, so it may start before that file exists. Add a dependency.`
      : `${fact} writes, and nothing orders the two, so it may see the old version or none. If it needs the new one, add a dependency.`,
    task,
    subjects: [task.id, writer.id],
    related: [{ span: entry.token ?? writer.source.head, message: `${quote(writer.id)} writes it.` }],
    fixes: () => {
      const change = addDependency(plan, task, writer);
      return "edits" in change ? [{ title: `Add a dependency on ${quote(writer.id)}`, edits: change.edits }] : [];
    },
  };
}
