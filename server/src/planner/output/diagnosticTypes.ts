// The library publishes this file, so it imports nothing.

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
