import type { PlanView, TaskView } from "../../protocol/preview";
import { summaryLine } from "../summary";
import { htmlPage, markup, type Markup } from "./markup";
import { drawSvg } from "./svg";

const STYLE = markup`
:root{color-scheme:light dark;--border:light-dark(#ccd1d8,#464d59);--band:light-dark(#f4f5f7,#1e2127)}
body{margin:0;padding:24px;font:14px/1.5 "Segoe UI",system-ui,sans-serif;background:light-dark(#fff,#16181c);color:light-dark(#20242a,#e4e7eb)}
h1{margin:0 0 16px;font-size:22px} h2{margin:28px 0 8px;font-size:16px}
.graph{max-height:85vh;overflow:auto;border:1px solid var(--border);border-radius:10px} .graph>svg{display:block}
table{width:100%;border-collapse:collapse} th,td{padding:8px 12px;border-top:1px solid var(--border);text-align:left;vertical-align:top}
td{overflow-wrap:anywhere} td:nth-child(2){white-space:nowrap} tbody th{font-weight:400;min-width:14em;overflow-wrap:anywhere} tr:target{background:var(--band);outline:2px solid var(--border)}
code{font:12px ui-monospace,Menlo,Consolas,monospace} p{margin:0} :any-link{color:light-dark(#0b63ce,#5ba7ff)}
@media print{.graph{max-height:none} .graph>svg{max-width:100%;height:auto}}`;

/** A card links to its row in the table. */
export function writeHtml({ name, summary, graph, tasks, criticalPath }: PlanView): Markup {
  const anchors = new Map(tasks.map(({ id }, index) => [id, `task-${index + 1}`]));
  const link = (id: string) => `#${anchors.get(id) ?? ""}`;
  const links = (ids: readonly string[], between: string) =>
    ids.map((id, index) => markup`${index > 0 && between}<a href="${link(id)}"><code>${id}</code></a>`);
  const row = (task: TaskView) => markup`<tr id="${anchors.get(task.id)}">
<th scope="row"><code>${task.id}</code><p dir="auto"><b>${task.title}</b></p></th>
<td>${task.place}</td>
<td>${task.reason.text}</td>
<td>${links(task.dependsOn, ", ")}</td>
<td>${task.locks.map(({ entry }) => markup`<p><code>${entry}</code></p>`)}</td>
</tr>\n`;

  const main = markup`<h1>${name}</h1>
<div class="graph" tabindex="0" role="region" aria-label="Graph">${drawSvg({ graph, heading: summaryLine(summary), link })}</div>
${criticalPath.length > 1 && markup`<h2>Critical path</h2>\n<p>${links(criticalPath, " → ")}</p>`}
<h2>Tasks</h2>
<table>
<thead><tr><th scope="col">Task</th><th scope="col">When</th><th scope="col">Why</th><th scope="col">Depends on</th><th scope="col">Scope</th></tr></thead>
<tbody>
${tasks.map(row)}</tbody>
</table>
`;
  return htmlPage(name, STYLE, main);
}
