import { at, spanOf } from "../../base/text/span";
import type { Member } from "./format";
import { type ReaderFinding, type SourceTask, sourceTask } from "./model";
import { shifted, type SourceFile } from "./sourceMap";

/** Stands for a member that is broken, so that what depends on it waits and is not told that it does not exist. */
export const unreadableTask = (file: SourceFile, id: string): SourceTask =>
  sourceTask({
    span: spanOf(file),
    head: at(file.start),
    id: { ...at(file.start), value: id },
    title: "",
    state: "held",
    heldBecause: "Its file cannot be read.",
  });

/** What the parse of a member found, at its place in the plan. It no longer matters once the task is finished. */
export const findingsOfMember = (
  { parsed, start }: Member<{ readonly findings: readonly ReaderFinding[] }>,
  task: SourceTask,
): ReaderFinding[] =>
  parsed && task.state !== "done"
    ? parsed.findings.map((finding) => ({ ...finding, span: shifted(finding.span, start), task }))
    : [];
