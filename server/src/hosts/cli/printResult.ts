import { note, print, printJson } from "./output";

export interface FormatFlag {
  readonly format: "text" | "json";
}

/** JSON holds the warnings. With text they go to standard error. */
export function printResult<Result extends { warnings: string[] }>(
  { format }: FormatFlag,
  result: Result,
  toText: (result: Result) => string,
): void {
  if (format === "json") printJson(result);
  else {
    print(toText(result));
    result.warnings.forEach(note);
  }
}
