import type { Analysis } from "../analysis";
import { idSpan } from "../rules/rule";
import type { Span } from "../../base/text/span";
import { writtenIdAt } from "./idOccurrences";

export interface Definition {
  readonly origin: Span;
  readonly task: Span;
  readonly id: Span;
}

export function definitions(analysis: Analysis, offset: number): Definition[] {
  const found = writtenIdAt(analysis, offset);
  return found?.tasks.map((task) => ({ origin: found.span, task: task.source.span, id: idSpan(task) })) ?? [];
}
