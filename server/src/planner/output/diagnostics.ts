import type { Analysis } from "../analysis";
import type { Diagnostic } from "../../hosts/library/types";
import { locator } from "../../base/text/positions";

export type { Diagnostic };

export function toDiagnostics({ text, findings }: Analysis, file: string): Diagnostic[] {
  const locate = locator(text);
  return findings.map(({ span, severity, code, message }) => ({ file, ...locate(span), severity, code, message }));
}
