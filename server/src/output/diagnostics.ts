import type { Analysis } from "../analysis";
import { locator } from "../text/positions";

/** A finding as other programs receive it. Lines and columns count from 1; columns are UTF-16 units. */
export interface Diagnostic {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  severity: "error" | "warning" | "info" | "hint";
  code: string;
  message: string;
}

export function toDiagnostics({ text, findings }: Analysis, file: string): Diagnostic[] {
  const locate = locator(text);
  return findings.map(({ span, severity, code, message }) => ({ file, ...locate(span), severity, code, message }));
}
