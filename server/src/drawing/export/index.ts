import type { ExportFormat, GraphPage, PlanView } from "../../protocol/preview";
import { summaryLine } from "../summary";
import { writeHtml } from "./html";
import { toMermaid } from "./mermaid";
import { drawSvg } from "./svg";

export const exportGraph = (
  format: Exclude<ExportFormat, "html">,
  { graph, summary }: Omit<GraphPage, "empty">,
): string => (format === "mermaid" ? toMermaid(graph) : `${drawSvg({ graph, heading: summary }).source}\n`);

export function exportPlan(format: ExportFormat, plan: PlanView): string {
  if (format === "html") return `${writeHtml(plan).source}\n`;
  return exportGraph(format, { graph: plan.graph, summary: `${plan.name} · ${summaryLine(plan.summary)}` });
}
