import { appendTo, flatMap } from "../../base/collections";
import { once, remember } from "../../base/memo";
import type { Token } from "../../base/text/span";
import { quote } from "../../base/text/words";
import { isCertainMention } from "../paths/mentionedPaths";
import { pathsInText } from "../paths/pathsInText";
import { proseOf } from "../formats/select/syntax";
import { addDependency } from "../insight/dependencyEdits";
import { entryMatcher } from "../paths/entryMatcher";
import { EVERYTHING, fold, isExclusion, isGlob, literalPart, normalizePath } from "../schedule/paths";
import type { Plan } from "../schedule/plan";
import { mayStartBefore } from "../schedule/precedence";
import { readScopeEntry } from "../paths/scopeEntry";
import type { ScopeEntry, Task } from "../schedule/task";
import type { RuleFinding, Rule } from "./rule";

interface Write {
  readonly writer: Task;
  readonly entry: ScopeEntry;
}

/** A read is compared with this many writes of one place, which keeps a long chain on one file cheap. */
const MOST_WRITES = 8;
/** Past this many wildcards a glob is too costly to match, and its folder stands for it. */
const MOST_WILDCARDS = 4;

export const unorderedRead: Rule = {
  code: "unordered_read",
  severity: "info",
  check(plan) {
    const scheduled = [...plan.placements.keys()];
    if (!scheduled.some((task) => task.scope.entries.some((entry) => isWritten(task, entry)))) return [];
    const writes = once(() => new WriteIndex(plan));
    const filesIn = recentlyNamedFiles();
    return flatMap(scheduled, (task) => {
      const reads = readsOf(plan, task, filesIn);
      if (reads.length === 0) return [];
      const findings = new Map<Task, RuleFinding>();
      for (const read of reads) {
        const write = writes()
          .near(read.value)
          .find(({ writer, entry }) => areUnordered(plan, task, writer) && overlaps(plan, entry.path, read.value));
        if (write && !findings.has(write.writer)) findings.set(write.writer, findingOf(plan, task, read, write));
      }
      return [...findings.values()];
    });
  },
};

let lastNamedFiles = new Map<string, Token[]>();

/** The files in a text, with offsets from its start. A keystroke changes one text, so the last plan's answers are kept. */
function recentlyNamedFiles(): (text: string) => Token[] {
  const [earlier, current] = [lastNamedFiles, (lastNamedFiles = new Map<string, Token[]>())];
  const find = (text: string): Token[] => pathsInText(text).filter(({ kind }) => kind === "file");
  return (text) => remember(current, text, () => earlier.get(text) ?? find(text));
}

/** An author who names the other task has thought about their order, in whatever words. */
const areUnordered = (plan: Plan, reader: Task, writer: Task): boolean =>
  !reader.source.parallelMark?.mentions.has(writer.claimedId) &&
  mayStartBefore(plan, reader, writer) &&
  mayStartBefore(plan, writer, reader);

/** The paths in a task's location and text that it does not lock itself. */
function readsOf(plan: Plan, task: Task, filesIn: (text: string) => Token[]): Token[] {
  const { location, scope: written } = task.source;
  const located = flatMap(location, (token) =>
    readScopeEntry(token.value, plan.files).paths.map((value) => ({ ...token, value })),
  );
  const named = flatMap(textOf(plan, task), (line) =>
    filesIn(line.value).map(({ value, start, end }) => {
      const isExact = line.value.length === line.end - line.start;
      const span = isExact ? { start: line.start + start, end: line.start + end } : line;
      return { start: span.start, end: span.end, value: normalizePath(value) };
    }),
  );
  // Without a scope, a location is more likely what the task will edit.
  const reads = written.length > 0 ? located.concat(named) : named;
  const isLocked = (path: string): boolean =>
    task.scope.entries.some(({ prefixes }) =>
      prefixes.some((prefix) => prefix.startsWith(path) || path.startsWith(prefix)),
    );
  return reads.filter(({ value }) => !isExclusion(value) && !isLocked(`${fold(literalPart(value))}/`));
}

function textOf({ list }: Plan, { source }: Task): Token[] {
  if (list.syntax) return proseOf(list.syntax.itemOf(source));
  const { start, end } = source.head;
  return [source.title, source.description ?? ""].map((value) => ({ value, start, end }));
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

function findingOf(plan: Plan, task: Task, read: Token, { writer, entry }: Write): RuleFinding {
  return {
    span: { start: read.start, end: read.end },
    message: `${quote(task.id)} reads ${quote(read.value)}, which ${quote(writer.id)} writes, and nothing orders the two, so it may see the old version or none. If it needs the new one, add a dependency.`,
    task,
    subjects: [task.id, writer.id],
    related: [{ span: entry.token ?? writer.source.head, message: `${quote(writer.id)} writes it.` }],
    fixes: () => {
      const change = addDependency(plan, task, writer);
      return "edits" in change ? [{ title: `Add a dependency on ${quote(writer.id)}`, edits: change.edits }] : [];
    },
  };
}
