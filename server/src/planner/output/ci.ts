import { printable } from "../../base/text/words";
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

export interface FingerprintedDiagnostic extends Diagnostic {
  readonly fingerprint: string;
}

/** A SARIF 2.1.0 log. `explanations` holds the manual's page for each code. */
export function toSarif(
  diagnostics: readonly FingerprintedDiagnostic[],
  version: string,
  explanations: ReadonlyMap<string, string>,
): object {
  const rules = [...explanations].map(([id, markdown]) => {
    const text = escapeMessage(
      markdown
        .split(/\n{2,}/)
        .find((paragraph) => !paragraph.startsWith("#"))
        ?.trim() ?? id,
    );
    return {
      id,
      shortDescription: { text: id.replaceAll("_", " ") },
      fullDescription: { text },
      help: { text, markdown: escapeBraces(markdown) },
    };
  });
  const results = diagnostics.map(
    ({ file, line, column, endLine, endColumn, severity, code, message, fingerprint }) => ({
      ruleId: code,
      level: severity === "error" || severity === "warning" ? severity : "note",
      message: { text: escapeMessage(message) },
      // GitHub's upload adds a `primaryLocationLineHash` of its own, and warns about any other value under that key.
      partialFingerprints: { "orchplanFinding/v1": fingerprint },
      locations: [
        {
          physicalLocation: {
            artifactLocation: artifactOf(file),
            region: { startLine: line, startColumn: column, endLine, endColumn },
          },
        },
      ],
    }),
  );
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver: { name: "orchplan", version, rules } }, columnKind: "utf16CodeUnits", results }],
  };
}

/** In SARIF's texts, braces are placeholders and `[text](target)` is a link. */
const escapeBraces = (text: string): string => text.replace(/[{}]/g, "$&$&");
const escapeMessage = (text: string): string => escapeBraces(text).replace(/\[([^[\]]*)\](?=\()/g, "\\[$1\\]");

function artifactOf(file: string): { uri: string; uriBaseId?: string } {
  const path = file.split(/[\\/]/).map(encodeURIComponent).join("/");
  if (/^[a-z]:[\\/]/i.test(file)) return { uri: `file:///${path.replace("%3A", ":")}` };
  return path.startsWith("/") ? { uri: `file://${path}` } : { uri: path, uriBaseId: "%SRCROOT%" };
}
