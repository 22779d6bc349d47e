// The door to a run's report. Load it with `await import`.
import type { RunState } from "../../protocol/run";
import { htmlReport } from "./html";
import { markdownReport } from "./markdown";
import { runReportOf } from "./runReport";
import { textReport } from "./text";

export const REPORT_FORMATS = ["text", "markdown", "html", "json"] as const;

export type ReportFormat = (typeof REPORT_FORMATS)[number];

/** It has no line break at its end. `now` is the end of whatever still lasts. */
export function reportOf(state: RunState, format: ReportFormat, now = Date.now()): string {
  const report = runReportOf(state, now);
  switch (format) {
    case "text":
      return textReport(report);
    case "markdown":
      return markdownReport(report);
    case "html":
      return htmlReport(report, state, now);
    case "json":
      return JSON.stringify(report, undefined, 2);
  }
}
