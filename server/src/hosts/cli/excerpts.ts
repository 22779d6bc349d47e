import picocolors from "picocolors";
import stringWidth from "string-width";
import { groupBy } from "../../base/collections";
import type { Diagnostic } from "../../planner";
import { plural, printable } from "../../base/text/words";
import type { CheckReport } from "../node/operations";

/** How much of a long line is shown on each side of the finding, and of the finding itself. */
const CONTEXT = 80;

// Off a terminal `isTTY` is undefined, on which picocolors would guess, and colour any pipe in CI or on Windows.
const isColoured = process.stdout.isTTY ? process.stdout.hasColors() : false;
const { bold, dim, red, yellow, blue, cyan } = picocolors.createColors(isColoured);
const colours = { error: red, warning: yellow, info: blue, hint: cyan };

/** Compiler-style output. It adds colour, so it makes the document's text printable itself. */
export function printExcerpts({ files, listCount, fileCount }: CheckReport): void {
  const blocks = files.flatMap(({ text, diagnostics }) => {
    const lines = text.split(/\r\n?|\n/);
    return diagnostics.map((diagnostic) => excerpt(diagnostic, lines[diagnostic.line - 1] ?? ""));
  });
  const bySeverity = groupBy(
    files.flatMap((file) => file.diagnostics),
    ({ severity }) => severity,
  );
  const counts = Object.keys(colours).flatMap((severity) => {
    const found = bySeverity.get(severity as Diagnostic["severity"]);
    return found ? plural(found.length, severity === "info" ? "note" : severity) : [];
  });
  const summary = `${counts.join(", ") || "No findings"} in ${plural(listCount, "list")} (${plural(fileCount, "file")} read).`;
  process.stdout.write([...blocks, summary].join("\n\n") + "\n");
}

function excerpt(
  { file, line, column, endLine, endColumn, severity, code, message }: Diagnostic,
  source: string,
): string {
  const start = column - 1;
  const end = Math.min(endLine === line ? endColumn - 1 : source.length, start + CONTEXT);
  const show = (text: string): string => printable(text).replaceAll("\t", "    ");
  const before = (start > CONTEXT ? "…" : "") + show(source.slice(Math.max(start - CONTEXT, 0), start));
  const marked = show(source.slice(start, end));
  const after = show(source.slice(end, end + CONTEXT)) + (source.length > end + CONTEXT ? "…" : "");
  const gutter = " ".repeat(String(line).length);
  const colour = colours[severity];
  return [
    `${bold(`${printable(file)}:${line}:${column}:`)} ${colour(`${severity}[${code}]:`)} ${printable(message)}`,
    `${dim(` ${line} |`)} ${before}${marked}${after}`,
    `${dim(` ${gutter} |`)} ${" ".repeat(stringWidth(before))}${colour("^".repeat(Math.max(stringWidth(marked), 1)))}`,
  ].join("\n");
}
