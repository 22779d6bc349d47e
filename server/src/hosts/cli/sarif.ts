import { createHash } from "node:crypto";
import { version } from "../../../../package.json";
import { type FingerprintedDiagnostic, toSarif } from "../../planner/output";
import { readExplanations } from "../node/explanations";
import type { FileDiagnostics } from "../node/operations";

export const sarifLog = (files: readonly FileDiagnostics[]): object =>
  toSarif(files.flatMap(withFingerprints), version, readExplanations());

/**
 * A code host follows an alert from commit to commit by its fingerprint. So it is made of the code, the file and the
 * underlined text, and of nothing that shifts when a line is added, an item is renumbered or a message is reworded.
 */
function withFingerprints({ text, diagnostics }: FileDiagnostics): FingerprintedDiagnostic[] {
  const lines = text.split(/\r\n?|\n/);
  const occurrences = new Map<string, number>();
  return diagnostics.map((diagnostic) => {
    const { code, file, line, column, endLine, endColumn } = diagnostic;
    const underlined = lines[line - 1]?.slice(column - 1, line === endLine ? endColumn - 1 : undefined);
    const identity = JSON.stringify([code, file.replaceAll("\\", "/"), underlined]);
    const occurrence = (occurrences.get(identity) ?? 0) + 1;
    occurrences.set(identity, occurrence);
    const hash = createHash("sha256").update(identity).digest("hex").slice(0, 16);
    return { ...diagnostic, fingerprint: `${hash}:${occurrence}` };
  });
}
