import { type Analysis, planAt } from "../analysis";
import { unique } from "../../base/collections";
import { unlockedTasks, waitsForTasks, why } from "../insight/why";
import { findConflict, type Lock, locksOf } from "../schedule/locks";
import { EVERYTHING, isExclusion, isGlob } from "../schedule/paths";
import { type Plan, taskAt } from "../schedule/plan";
import { type ScopeEntry, siblingAncestors, type Task } from "../schedule/task";
import { contains, type Span } from "../../base/text/span";
import { shorten } from "../../base/text/words";
import type { FileCount } from "./fileCount";
import { idAt, writtenIdAt } from "./idOccurrences";
import { directiveMeanings, keyMeanings, markerMeaning, wordMeanings } from "./meanings";
import { code, names, type Part, type RichText } from "./richText";
import { markerSpan } from "./semanticTokens";
import { waveOf } from "./waveOf";

export interface Hover {
  readonly span: Span;
  readonly text: RichText;
}

const MOST_HOLDERS = 3;

/** `countFiles` is absent where the project's files cannot be read. */
export async function hover(
  analysis: Analysis,
  offset: number,
  countFiles?: (path: string) => Promise<FileCount>,
): Promise<Hover | undefined> {
  const plan = planAt(analysis, offset);
  if (!plan) return undefined;
  const id = writtenIdAt(analysis, offset);
  if (id) return { span: id.span, text: id.tasks.slice(0, MOST_HOLDERS).flatMap((task) => aboutTask(plan, task)) };

  const task = taskAt(plan, offset);
  const entries = task?.scope.entries.filter(({ token }) => token && contains(token, offset)) ?? [];
  const entry = entries.find(({ unclear }) => unclear) ?? entries[0];
  if (task && entry?.token) {
    const count = entry.unclear || isExclusion(entry.path) ? undefined : await countFiles?.(entry.path);
    return { span: entry.token, text: aboutScope(plan, task, entry, count) };
  }
  // Where the id is the name of the file, the title stands for it.
  const titled = plan.list.syntax ? undefined : idAt(analysis, offset);
  return titled ? { span: titled.span, text: aboutTask(plan, titled.tasks[0]) } : aboutSyntax(plan, task, offset);
}

function aboutSyntax({ list: { syntax } }: Plan, task: Task | undefined, offset: number): Hover | undefined {
  if (!syntax) return undefined;
  const fields = task ? syntax.itemOf(task.source).fields : [];
  const words = [task?.source.role, task?.source.agent].flatMap((token) => token ?? []);
  const terms = [
    { span: markerSpan(syntax), name: "$select", meaning: markerMeaning },
    ...syntax.directives.map(({ name, nameSpan }) => ({ span: nameSpan, name, meaning: directiveMeanings[name] })),
    ...fields.map(({ key, label }) => ({ span: label.name, name: key, meaning: keyMeanings[key] })),
    ...words.map((token) => ({ span: token, name: token.value, meaning: wordMeanings.get(token.value) })),
  ];
  const term = terms.find(({ span }) => contains(span, offset));
  return term?.meaning ? { span: term.span, text: [[code(term.name), ": ", term.meaning]] } : undefined;
}

function aboutTask(plan: Plan, task: Task): RichText {
  const wave = waveOf(plan, task);
  const listed = (label: string, tasks: readonly Task[]): Part[][] =>
    tasks.length > 0 ? [[label, ...names(tasks.map(({ id }) => id))]] : [];
  return [
    [code(task.id), ` ${shorten(task.title, 300)}`],
    [`${wave.charAt(0).toUpperCase()}${wave.slice(1)}. ${why(plan, task).sentence}`],
    ...listed("Waits for ", waitsForTasks(plan, task)),
    ...listed("Unlocks ", unlockedTasks(plan, task)),
  ];
}

function aboutScope(plan: Plan, task: Task, entry: ScopeEntry, count: FileCount | undefined): RichText {
  if (entry.shared)
    return [[code(entry.path), " is shared: any task may edit it, and it keeps no task out of a wave."]];
  if (entry.prefixes.length === 0) return [["An exclusion locks nothing, and frees nothing that another entry locks."]];
  const locks = entry.prefixes.toSorted().map((prefix): Lock => ({ prefix, entry, holder: task }));
  const rivals = plan.tasks.filter((other) => {
    const [ours, theirs] = siblingAncestors(task, other);
    return (
      other === theirs && ours !== theirs && !other.done && findConflict(locks, locksOf(other, plan.assumeDisjoint))
    );
  });
  const isName = entry.path.includes(":") && !count?.files;
  return [
    whatItLocks(entry),
    ...(count && !isName ? [[matches(count)]] : []),
    rivals.length > 0 ? ["Conflicts with ", ...names(rivals.map(({ id }) => id))] : ["Conflicts with no other task."],
  ];
}

function whatItLocks({ path, prefixes, unclear }: ScopeEntry): Part[] {
  if (unclear) return ["It is not clear which files this means, so the task runs alone."];
  if (prefixes.includes(EVERYTHING)) return ["Locks the whole project, so the task runs alone."];
  if (!isGlob(path)) return ["Locks ", code(path), path.includes(":") ? "." : " and anything under it."];
  // Prefixes are folded to lower case; the entry has the spelling that its author knows.
  const spelt = prefixes.map((prefix) =>
    path.toLowerCase().startsWith(prefix) ? path.slice(0, prefix.length) : prefix,
  );
  return ["Locks every path that starts with ", ...names(unique(spelt)), "."];
}

function matches({ files, isExact }: FileCount): string {
  if (files === 0) return isExact ? "Matches no file yet, or only ignored ones." : "Its files are not all counted.";
  return `Matches ${isExact ? "" : "at least "}${files.toLocaleString("en-US")} ${files === 1 ? "file" : "files"}.`;
}
