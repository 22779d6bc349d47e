import { unique } from "../../../base/collections";
import { at, spanOf, type Token } from "../../../base/text/span";
import { quote, series } from "../../../base/text/words";
import type { FolderFormat, Member } from "../format";
import { findingsOfMember, unreadableTask } from "../members";
import {
  type ListEditor,
  normalizeId,
  type ParallelMark,
  type ReaderFinding,
  type SourceTask,
  sourceTask,
} from "../model";
import { taskList } from "../taskList";
import { shifted } from "../sourceMap";
import { baseName, type PlanWorkspace } from "../workspace";
import { phaseEditor } from "./editor";
import { isArchived, phaseFolderMeantBy, phaseFolderOfPlan, summaryPathsOf } from "./names";
import { Phase, type PhasePlan } from "./phase";
import { parsePlanFile, type PlanFile } from "./planFile";
import { finishingSummary, isFinishedElsewhere, progressOf } from "./progress";

/** A phase folder is one list, and each of its plans one task. */
export const gsd: FolderFormat<PlanFile> = {
  kind: "gsd",
  label: "GSD",
  globs: ["**/.planning/**/*{phases,quick}/*/*PLAN.md", "**/.planning/**/*phases/*/plans/*PLAN-*.md"],
  example: "a name such as .planning/phases/01-setup/01-01-PLAN.md",
  traits: { scopesAreWritten: true },
  markDone: ({ path }, _span, workspace) => finishingSummary(path, workspace),

  folderOfMember: phaseFolderOfPlan,
  folderMeantBy: phaseFolderMeantBy,
  memberFolders: ["", "plans"],
  // To GSD, too, the name is enough.
  suspects: () => true,
  parse: parsePlanFile,
  assemble,
};

function assemble(files: readonly Member<PlanFile>[], folder: string, workspace: PlanWorkspace) {
  const phase = new Phase(files, folder);
  const live = phase.plans.filter(({ file }) => !file.parsed?.isSuperseded);
  const plans = new Map(live.map((plan) => [toTask(plan, phase, workspace), plan]));
  const editor = phaseEditor(phase, plans);
  return taskList({
    kind: gsd.kind,
    span: { start: 0, end: files.at(-1)?.end ?? 0 },
    anchor: at(0),
    name: baseName(folder),
    tasks: [...plans.keys()],
    findings: [...plans].flatMap(([task, { file }]) => [
      ...findingsOfMember(file, task),
      ...droppedDependencies(task, file, phase, editor),
    ]),
    exactIds: true,
    isArchived: isArchived(folder),
    unread: ["the steps and checks of each plan"],
    editor,
  });
}

function toTask({ file, id, label }: PhasePlan, phase: Phase, workspace: PlanWorkspace): SourceTask {
  const { parsed, path, start } = file;
  const progress = progressOf(path, phase.folder, workspace);
  const recordFiles = unique(summaryPathsOf(path, phase.folder));
  if (!parsed) return { ...unreadableTask(file, id), recordFiles, ...(progress === "done" && { state: "done" }) };

  const dependsOn: Token[] = [];
  const awaited: string[] = [];
  for (const entry of parsed.dependsOn) {
    const value = (phase.planNamed(entry.value) ?? planMeantByNumber(entry.value, id, phase))?.id;
    const isFinished = value ? undefined : isFinishedElsewhere(normalizeId(entry.value), phase.folder, workspace);
    if (isFinished === undefined)
      dependsOn.push({ ...shifted(entry, start), value: value ?? normalizeId(entry.value) });
    else if (!isFinished) awaited.push(entry.value);
  }
  const heldBecause =
    progress === "halted"
      ? "Its summary says that it halted."
      : progress === "open" && awaited.length > 0
        ? `It waits for ${series(awaited.map(quote))} of another phase.`
        : undefined;
  return sourceTask({
    span: spanOf(file),
    head: spanOf(shifted(parsed.title, start)),
    id: { ...at(start), value: id },
    title: parsed.title.value,
    description: parsed.objective,
    fullText: parsed.body,
    scope: parsed.files.map((entry) => shifted(entry, start)),
    dependsOn,
    state: progress === "done" ? "done" : heldBecause ? "held" : "open",
    heldBecause,
    needsPerson: parsed.needsPerson,
    recordFiles,
    parallelMark: parsed.wave && progress === "open" ? waveMark(Number(parsed.wave.value), label) : undefined,
  });
}

const guessesFor = (reference: string, ownId: string | undefined, phase: Phase): PhasePlan[] =>
  phase.plansNumberedLike(reference).filter(({ id, file }) => id !== ownId && !file.parsed?.isSuperseded);

/** GSD drops a bare number, but where it fits one plan alone, waiting for that plan is safe and is what was meant. */
function planMeantByNumber(reference: string, ownId: string, phase: Phase): PhasePlan | undefined {
  const [only, ...others] = /^\d+$/.test(reference) ? guessesFor(reference, ownId, phase) : [];
  return others.length === 0 ? only : undefined;
}

/** GSD starts the open plans of one wave together. */
const waveMark = (wave: number, label: string): ParallelMark => ({
  group: wave,
  wording: `in wave ${wave}`,
  label,
  span: at(0),
  mentions: new Set(),
});

/** Says more than the general rule can about a dependency that is no plan's id. */
function droppedDependencies(
  task: SourceTask,
  { parsed, start }: Member<PlanFile>,
  phase: Phase,
  editor: ListEditor,
): ReaderFinding[] {
  return (task.state === "done" ? [] : task.dependsOn).flatMap((token) => {
    const written = parsed?.dependsOn.find((entry) => entry.start + start === token.start) ?? token;
    const reference = { ...token, value: normalizeId(written.value) };
    const named = phase.planNamed(reference.value);
    if (named && !named.file.parsed?.isSuperseded) return [];
    const guesses = guessesFor(reference.value, task.id?.value, phase);
    // The general rule looks for a slip of the pen.
    if (!named && guesses.length === 0 && !/^\d+$/.test(reference.value)) return [];
    const fact = named
      ? `${quote(named.label)} is superseded`
      : `${quote(reference.value)} is not the whole id of a plan`;
    const labels = guesses.map(({ label }) => quote(label));
    const wayOut = labels.length > 0 ? `Did you mean ${series(labels, "or")}?` : "Name another plan, or remove it.";
    return {
      code: "unknown_deps",
      severity: "warning",
      span: reference,
      message: `${fact}, so GSD drops this dependency without a word and may start ${quote(task.id?.value ?? "")} too early. ${wayOut}`,
      subjects: [reference.value],
      task,
      fixes: () => [
        ...guesses.map(({ id, label }) => ({
          title: `Change to ${quote(label)}`,
          edits: editor.rewriteId(task, reference, id),
        })),
        { title: `Remove ${quote(reference.value)}`, edits: editor.removeDependencies(task, [reference]) },
      ],
    };
  });
}
