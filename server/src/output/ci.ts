import { unique } from "../collections";
import { printable } from "../text/words";
import type { Diagnostic } from "./diagnostics";

/** A workflow command, which GitHub Actions shows on the line. */
export function githubAnnotation({
  file,
  line,
  column,
  endLine,
  endColumn,
  severity,
  code,
  message,
}: Diagnostic): string {
  const level = severity === "error" || severity === "warning" ? severity : "notice";
  const data = (text: string): string => printable(text).replaceAll("%", "%25");
  const property = (text: string): string => data(text).replaceAll(":", "%3A").replaceAll(",", "%2C");
  // GitHub takes columns only within one line, and counts the last one in.
  const columns = line === endLine ? `,col=${column},endColumn=${Math.max(column, endColumn - 1)}` : "";
  return `::${level} file=${property(file.replaceAll("\\", "/"))},line=${line},endLine=${endLine}${columns},title=${code}::${data(message)}`;
}

/** A SARIF 2.1.0 log. */
export function toSarif(diagnostics: readonly Diagnostic[], version: string): object {
  const codes = unique(diagnostics.map(({ code }) => code));
  const rules = codes.map((id) => ({ id, shortDescription: { text: id.replaceAll("_", " ") } }));
  const results = diagnostics.map(({ file, line, column, endLine, endColumn, severity, code, message }) => ({
    ruleId: code,
    ruleIndex: codes.indexOf(code),
    level: severity === "error" || severity === "warning" ? severity : "note",
    // In SARIF's messages braces are placeholders and brackets are links.
    message: { text: message.replace(/[{}]/g, "$&$&").replace(/[[\]]/g, "\\$&") },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: uriOf(file) },
          region: { startLine: line, startColumn: column, endLine, endColumn },
        },
      },
    ],
  }));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver: { name: "orchplan", version, rules } }, columnKind: "utf16CodeUnits", results }],
  };
}

function uriOf(file: string): string {
  const path = file.split(/[\\/]/).map(encodeURIComponent).join("/");
  if (/^[a-z]:[\\/]/i.test(file)) return `file:///${path.replace("%3A", ":")}`;
  return path.startsWith("/") ? `file://${path}` : path;
}
