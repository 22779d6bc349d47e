// The report as one page, with no script and nothing to fetch.
import { htmlPage, markup, type Markup } from "../../drawing/export/markup";
import { type Extent, PHASE_NAMES, type Timeline, timelineOf, type TimelineRow } from "../../drawing/timeline";
import type { RunState } from "../../protocol/run";
import type { Concern } from "./concerns";
import type { RunReport, TaskReport } from "./runReport";
import { figureColumns, hasStory, linesOf, OUTCOME_NAMES, shortCommit, summaryOf } from "./wording";

const STYLE = markup`
:root{color-scheme:light dark;--page:light-dark(#fff,#16181c);--border:light-dark(#d8dce2,#3a404a);--band:light-dark(#f4f5f7,#1e2127);--muted:light-dark(#59616c,#a3abb6);--row:26px;
--blue:light-dark(#0b63ce,#5ba7ff);--green:light-dark(#2b7d32,#89d185);--amber:light-dark(#bf8803,#cca700);--purple:light-dark(#652d90,#b180d7);--red:light-dark(#c4170c,#f67b7b)}
body{max-width:1000px;margin:0 auto;padding:24px;font:14px/1.5 "Segoe UI",system-ui,sans-serif;background:var(--page);color:light-dark(#20242a,#e4e7eb);overflow-wrap:anywhere}
h1{margin:0 0 4px;font-size:22px} h2{margin:28px 0 8px;font-size:16px} h3{margin:20px 0 6px;font-size:14px} p,ul{margin:0 0 6px} ul{padding-left:20px}
code,pre{font:12px/1.5 ui-monospace,Menlo,Consolas,monospace} :any-link{color:var(--blue)} :target{background:var(--band)}
blockquote,pre{margin:4px 0 8px;padding:6px 12px;border-left:3px solid var(--border);background:var(--band);white-space:pre-wrap}
table{width:100%;border-collapse:collapse} th,td{padding:6px 10px;border-top:1px solid var(--border);text-align:left;vertical-align:top} td,thead th{white-space:nowrap} tbody th{font-weight:400}
.figure{text-align:right;font-variant-numeric:tabular-nums} [data-outcome=failed]{color:var(--red);font-weight:600} [data-outcome=landed]{color:var(--green)}
.row{display:grid;grid-template-columns:minmax(70px,18%) 1fr 64px;gap:10px;height:var(--row);line-height:var(--row)}
.row>*{white-space:nowrap} .row>a{overflow:hidden;text-overflow:ellipsis;color:inherit;text-decoration:none} .row>.figure,.tick,.legend{color:var(--muted);font-size:12px} .chain>a code{font-weight:700}
.track{position:relative} .track>*{position:absolute;box-sizing:border-box} .tick{height:100%;padding-left:4px;border-left:1px solid var(--border)}
.bar{top:6px;height:14px;min-width:2px;background:var(--hue)} .row:not(.chain) .bar{top:8px;height:10px;opacity:.7}
.break{height:100%;border-inline:1px dashed var(--muted);background:color-mix(in srgb,var(--page) 60%,transparent)}
.link{bottom:50%;min-width:2px;border:solid currentColor;border-width:0 0 1.5px 1.5px}
[data-phase]{--hue:var(--muted)} [data-phase=working]{--hue:var(--blue)} [data-phase=checking]{--hue:var(--green)} [data-phase=asking]{--hue:var(--amber)} [data-phase=review]{--hue:var(--purple)}
[data-phase=queued]{--hue:color-mix(in srgb,var(--green) 40%,var(--page))} [data-phase=stopped]{--hue:repeating-linear-gradient(-45deg,var(--muted) 0 1.5px,transparent 1.5px 4px)}
[data-phase=paused]{--hue:repeating-linear-gradient(45deg,var(--amber) 0 1.5px,transparent 1.5px 4px)}
.legend{display:flex;flex-wrap:wrap;gap:2px 14px;margin-top:8px} .legend i{display:inline-block;width:14px;height:10px;margin-right:5px;background:var(--hue)}
.track,.legend{print-color-adjust:exact}`;

export function htmlReport(report: RunReport, state: RunState, now: number): string {
  const { plan, check, needsALook, tasks } = report;
  const anchors = new Map(tasks.map(({ id }, index) => [id, `task-${index + 1}`]));
  const timeline = timelineOf(state, now);
  const main = markup`<h1>The run of ${plan}</h1>
<p>${summaryOf(report)}${check !== undefined && markup` The check is <code>${check}</code>.`}</p>
${needsALook.length > 0 && markup`<h2>Needs a look</h2>\n<ul>\n${needsALook.map(concernItem)}</ul>`}
${timeline.rows.length > 0 && markup`<h2>Timeline</h2>\n${timelinePicture(timeline, anchors)}`}
<h2>Tasks</h2>
${table(report, anchors)}
${tasks.filter(hasStory).map((task) => story(task, anchors.get(task.id)))}`;
  return htmlPage(`The run of ${plan}`, STYLE, main).source;
}

type Anchors = ReadonlyMap<string, string>;

/** `markup` makes one line of whatever it is given, and one space of many. */
const keepingLines = (text: string): Markup[] =>
  linesOf(text).map((line, index) => markup`${index > 0 && markup`\n`}${line.split(" ").map(afterSpace)}`);

const afterSpace = (word: string, index: number): string => (index > 0 ? ` ${word}` : word);

const blockQuote = (text: string | undefined) =>
  text !== undefined && markup`<blockquote dir="auto">${keepingLines(text)}</blockquote>`;

const concernItem = ({ text, quoted, output }: Concern): Markup =>
  markup`<li><p>${text}</p>${blockQuote(quoted)}${output && markup`<pre>${keepingLines(output)}</pre>`}</li>\n`;

function timelinePicture({ rows, ticks, breaks, phases }: Timeline, anchors: Anchors): Markup {
  const at = ({ left, width }: Extent): string => `left:${left}%;width:${width}%`;
  const axis = ticks.map(({ left, label }) => markup`<span class="tick" style="left:${left}%">${label}</span>`);
  const grid = ticks.map(({ left }) => markup`<i class="tick" style="left:${left}%"></i>`);
  const gaps = breaks.map((each) => markup`<i class="break" style="${at(each)}" title="${each.label}"></i>`);
  const row = ({ task, bars, duration, isOnChain, link }: TimelineRow) => {
    const line = link && markup`<i class="link" style="${at(link)};height:calc(${link.rowsAbove}*var(--row))"></i>`;
    const spans = bars.map(
      (bar) => markup`<i class="bar" data-phase="${bar.phase}" style="${at(bar)}" title="${bar.label}"></i>`,
    );
    return markup`<div class="row${isOnChain && " chain"}">
<a href="#${anchors.get(task.id)}" title="${task.title}"><code>${task.id}</code></a>
<div class="track" role="img" aria-label="${bars.map(({ label }) => label).join(". ")}">${grid}${spans}${gaps}${line}</div>
<span class="figure">${duration}</span></div>\n`;
  };
  const legend = [
    ...phases.map((phase) => markup`<span><i data-phase="${phase}"></i>${PHASE_NAMES[phase]}</span>`),
    rows.some(({ link }) => link) && markup`<span><b>Bold</b> tasks form the chain that set the run's length</span>`,
    breaks.length > 0 && markup`<span>Between dashed lines nothing was at work, and time is drawn short</span>`,
  ];
  return markup`<div class="row" aria-hidden="true"><span></span><div class="track">${axis}</div></div>
${rows.map(row)}<p class="legend">${legend}</p>`;
}

function table(report: RunReport, anchors: Anchors): Markup {
  const figures = figureColumns(report);
  const row = (task: TaskReport) => {
    const anchor = anchors.get(task.id);
    const name = markup`<code>${task.id}</code>`;
    return markup`<tr${!hasStory(task) && markup` id="${anchor}"`}>
<th scope="row">${hasStory(task) ? markup`<a href="#${anchor}">${name}</a>` : name} <span dir="auto">${task.title}</span></th>
<td data-outcome="${task.outcome}">${OUTCOME_NAMES[task.outcome]}</td><td><code>${shortCommit(task)}</code></td>
${figures.map(({ of }) => markup`<td class="figure">${of(task)}</td>`)}</tr>\n`;
  };
  const headings = figures.map(({ heading }) => markup`<th scope="col" class="figure">${heading}</th>`);
  return markup`<table>
<thead><tr><th scope="col">Task</th><th scope="col">Outcome</th><th scope="col">Commit</th>${headings}</tr></thead>
<tbody>
${report.tasks.map(row)}</tbody>
</table>`;
}

function story({ id, title, report, claims, denials }: TaskReport, anchor: string | undefined): Markup {
  const facts = [
    ...claims.map(({ path, reason }) => markup`<li>Claimed <code>${path}</code>${reason && `: ${reason}`}</li>`),
    ...denials.map(({ text }) => markup`<li>Was denied <code>${text}</code></li>`),
  ];
  return markup`<h3 id="${anchor}"><code>${id}</code> <span dir="auto">${title}</span></h3>
${blockQuote(report)}${facts.length > 0 && markup`<ul>${facts}</ul>`}\n`;
}
