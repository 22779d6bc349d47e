import { groupBy } from "../../base/collections";
import { locator } from "../../base/text/positions";
import type { Analysis } from "../analysis";
import type { SourceFile } from "../formats/sourceMap";
import type { Diagnostic } from "../../protocol/diagnostic";

export type { Diagnostic };

/** The findings of each file that has any, under the name that `nameOf` gives it. */
export function diagnosticsByFile(
  { sources, findings }: Analysis,
  nameOf: (file: SourceFile) => string,
): Map<SourceFile, Diagnostic[]> {
  const groups = groupBy(findings, ({ span }) => sources.fileAt(span.start));
  return new Map(
    [...groups].map(([source, own]) => {
      const [file, locate] = [nameOf(source), locator(source.text)];
      const diagnostics = own.map(({ span, severity, code, message }) => {
        return { file, ...locate(sources.resolve(span).span), severity, code, message };
      });
      return [source, diagnostics];
    }),
  );
}
