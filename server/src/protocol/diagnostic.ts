// The library publishes this file, so it imports nothing.

export type Severity = "error" | "warning" | "info" | "hint";

/** A finding as other programs receive it. Lines and columns count from 1; columns are UTF-16 units. */
export interface Diagnostic {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  severity: Severity;
  code: string;
  message: string;
}
