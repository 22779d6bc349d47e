import type { ExportFormat, PlanView } from "../../protocol/preview";
import { summaryLine } from "../summary";
import { writeHtml } from "./html";
import { toMermaid } from "./mermaid";
import { drawSvg } from "./svg";

export function exportPlan(format: ExportFormat, plan: PlanView): string {
  switch (format) {
    case "mermaid":
      return toMermaid(plan.graph);
    case "svg":
      return `${drawSvg({ graph: plan.graph, heading: `${plan.name} · ${summaryLine(plan.summary)}` }).source}\n`;
    case "html":
      return `${writeHtml(plan).source}\n`;
  }
}
