import { Emitter } from "vscode-languageserver";
import type { Analysis, Finding } from "../../planner";
import { planUriOf, type TrackedAnalysis } from "./trackedAnalysis";

/** Places what is already known on the tasks of the present text. It runs on each keystroke, so it does no I/O. */
export type FindingSource = (analysis: Analysis) => readonly Finding[];

/** Findings that come from outside a plan's text, as those of a run do. They are shown and fixed like any others. */
export class AddedFindings {
  private readonly sources = new Map<string, FindingSource>();
  private readonly changed = new Emitter<string>();

  /** Gives the URI of the plan whose added findings have changed. */
  readonly onChanged = this.changed.event;

  /** Replaces the source of a plan, which is named as in `OpenPlans`, and publishes its diagnostics again. */
  set(plan: string, source: FindingSource | undefined): void {
    if (source) this.sources.set(plan, source);
    else if (!this.sources.delete(plan)) return;
    this.changed.fire(plan);
  }

  /** With the severities that the settings give. */
  of(tracked: TrackedAnalysis): Finding[] {
    const { analysis, settings } = tracked;
    if (this.sources.size === 0 || settings.isIgnored) return [];
    return (this.sources.get(planUriOf(tracked))?.(analysis) ?? []).flatMap((finding) => {
      const severity = settings.options.severities?.[finding.code] ?? finding.severity;
      return severity === "off" ? [] : { ...finding, severity };
    });
  }
}
