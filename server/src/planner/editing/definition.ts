import type { Analysis } from "../analysis";
import type { Span } from "../../base/text/span";
import { definitionSpan, writtenIdAt } from "./idOccurrences";

export interface Definition {
  readonly origin: Span;
  readonly task: Span;
  readonly id: Span;
}

export function definitions(analysis: Analysis, offset: number): Definition[] {
  const found = writtenIdAt(analysis, offset);
  return found?.tasks.map((task) => ({ origin: found.span, task: task.source.span, id: definitionSpan(task) })) ?? [];
}
