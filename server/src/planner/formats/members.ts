import { at, spanOf } from "../../base/text/span";
import { type SourceTask, sourceTask } from "./model";
import type { SourceFile } from "./sourceMap";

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
