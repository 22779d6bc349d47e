import type { EdgeStyle, Graph, RecentRun } from "../../protocol/preview";
import { CARD } from "../metrics";
import { outcomesOn, RUN_MARKS, shownRuns } from "../recentRuns";
import { NOTE_INDENT, SceneBuilder, type PlacedCard, type PlacedColumn, type PlacedEdge, type Scene } from "../scene";
import { estimate, wrap, type Font } from "../wrap";
import { markup, type Markup } from "./markup";

const MARGIN = 20;
const HEADING = 36;
const LEGEND = 32;

// Literal colours, since image viewers and converters often know no CSS variables.
const colours = (
  page: string,
  band: string,
  card: string,
  border: string,
  text: string,
  muted: string,
  accent: string,
  warning: string,
  error: string,
  success: string,
) => markup`
.page{fill:${page}} .band{fill:${band}} .band.aside{fill:none;stroke:${border}} .box{fill:${card};stroke:${border}}
text{fill:${text}} .muted{fill:${muted}} .pill{fill:${border}} .mark{fill:${accent}}
.warning>.box{stroke:${warning}} .broken>.box{stroke:${error}} .warning>.sign{fill:${warning}} .broken>.sign{fill:${error}}
.line{stroke:${muted}} .line.emphasis{stroke:${accent}} .line.dashed{stroke:${warning}} .line.broken{stroke:${error}}
.head{fill:${muted}} .head.emphasis{fill:${accent}} .head.dashed{fill:${warning}} .head.broken{fill:${error}}
.run{stroke:${muted}} .run.succeeded{stroke:${success}} .run.failed{stroke:${error}} .run.missed{stroke:${warning}}`;

const STYLE = markup`
text{font-family:"Segoe UI",system-ui,Helvetica,Arial,sans-serif;font-size:11px} .strong{font-size:13px;font-weight:600}
.code{font-family:ui-monospace,Menlo,Consolas,monospace} .pill{opacity:.45} .aside{stroke-dasharray:4 3}
.line{fill:none;stroke-width:1.3} .line.emphasis{stroke-width:2.4} .line.dashed{stroke-dasharray:6 4}
.line.dotted{stroke-dasharray:1 4} .line.broken{stroke-dasharray:9 3 2 3}
.run{fill:none;stroke-width:1.6;stroke-linecap:round;stroke-linejoin:round;pointer-events:all}
${colours("#ffffff", "#f4f5f7", "#ffffff", "#ccd1d8", "#20242a", "#5c6570", "#0b63ce", "#a86b00", "#cc2936", "#2a7d34")}
@media (prefers-color-scheme:dark){${colours("#16181c", "#1e2127", "#282c34", "#464d59", "#e4e7eb", "#a3acb9", "#5ba7ff", "#e0b040", "#ff7078", "#7ccf85")}}`;

type Look = EdgeStyle | "emphasis";
const LOOKS: readonly Look[] = ["solid", "dotted", "dashed", "broken", "emphasis"];
const lookOf = ({ edge }: PlacedEdge): Look => (edge.emphasis && edge.style === "solid" ? "emphasis" : edge.style);

const clip = (text: string, font: Font, width: number): string =>
  wrap(text, 1, (line) => estimate(line, font) <= width).join("");

export interface Picture {
  readonly graph: Graph;
  /** One line above the graph, and its name to a screen reader. */
  readonly heading: string;
  /** Where a click on a card leads. */
  readonly link?: (id: string) => string;
}

export function drawSvg({ graph, heading, link }: Picture): Markup {
  const scene = new SceneBuilder(estimate).scene(graph);
  const legend = drawLegend(graph, scene);
  const width = Math.ceil(Math.max(scene.width, estimate(heading, "title"), legend.width)) + 2 * MARGIN;
  const height = HEADING + scene.height + (legend.width > 0 ? LEGEND : 0) + 2 * MARGIN;
  const card = (placed: PlacedCard) =>
    link ? markup`<a href="${link(placed.card.id)}">${drawCard(placed)}</a>` : drawCard(placed);
  return markup`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="${link ? "group" : "img"}" aria-label="${heading}">
<style>${STYLE}</style>
<defs>${LOOKS.map((look) => markup`<marker id="${look}" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="8" markerHeight="8" markerUnits="userSpaceOnUse" orient="auto"><path class="head ${look}" d="M0 .5 8 4 0 7.5Z"/></marker>`)}</defs>
<rect class="page" width="${width}" height="${height}"/>
<text class="strong" x="${MARGIN}" y="${MARGIN + 14}">${heading}</text>
<g transform="translate(${MARGIN} ${MARGIN + HEADING})">
${scene.columns.filter(({ parent }) => !parent).map(drawColumn)}
${scene.cards.map((placed) => [card(placed), placed.open && scene.columns.filter(({ parent }) => parent === placed.card).map(drawColumn)])}
${LOOKS.map((look) => scene.edges.filter((edge) => lookOf(edge) === look).map(drawEdge))}
<g transform="translate(0 ${scene.height + LEGEND - 8})">${legend.entries}</g>
</g>
</svg>`;
}

const drawColumn = ({ x, y, width, height, column }: PlacedColumn): Markup =>
  markup`<g transform="translate(${x} ${y})"><rect class="band${column.aside && " aside"}" width="${width}" height="${height}" rx="10"/><text class="strong" x="12" y="20">${column.title}</text><text class="muted" x="${width - 12}" y="20" text-anchor="end">${column.note}</text></g>\n`;

const drawEdge = (placed: PlacedEdge): Markup =>
  markup`<path class="line ${lookOf(placed)}" transform="translate(${placed.origin.x} ${placed.origin.y})" d="${placed.path}" marker-end="url(#${lookOf(placed)})"><title>${placed.edge.description}</title></path>\n`;

const drawRun = (outcome: RecentRun["outcome"], x: number, y: number, when?: string): Markup =>
  markup`<path class="run ${outcome}" transform="translate(${x} ${y})" d="${RUN_MARKS[outcome]}">${when !== undefined && markup`<title>${when}: ${outcome}</title>`}</path>`;

function drawCard({ x, y, width, height, card, face }: PlacedCard): Markup {
  const { padding, smallLine, titleLine, rowGap } = CARD;
  let top: number = padding;
  const rows = (lines: readonly string[], type: string, lineHeight: number, indent = 0) => {
    const first = top;
    if (lines.length > 0) top += lines.length * lineHeight + rowGap;
    return lines.map(
      (line, row) =>
        markup`<text class="${type}" x="${padding + indent}" y="${first + (row + 1) * lineHeight - 4}">${line}</text>`,
    );
  };
  const strip = (runs: readonly RecentRun[]) => {
    const first = top;
    if (runs.length > 0) top += smallLine + rowGap;
    return runs.map(({ outcome, when }, index) => drawRun(outcome, padding + index * 15, first + 2, when));
  };
  const tag = clip(card.tag ?? "", "note", 96);
  const tagWidth = tag === "" ? 0 : Math.round(estimate(tag, "note")) + 12;
  const room = width - 2 * padding;
  const indent = card.emphasis ? 12 : 0;
  const parts = [
    card.emphasis && markup`<path class="mark" d="M${padding} ${padding + 8}l4-4 4 4-4 4Z"/>`,
    tag !== "" &&
      markup`<rect class="pill" x="${padding + room - tagWidth}" y="${padding}" width="${tagWidth}" height="16" rx="8"/><text x="${padding + room - tagWidth / 2}" y="${padding + 12}" text-anchor="middle">${tag}</text>`,
    rows([clip(card.label, "code", room - tagWidth - indent - 4)], "code muted", smallLine, indent),
    rows(face.title.length > 0 ? face.title : [""], "strong", titleLine),
    rows(card.detail === undefined ? [] : [clip(card.detail, "code", room)], "code muted", smallLine),
    strip(shownRuns(card.recentRuns)),
    face.note.length > 0 &&
      markup`<text class="sign strong" x="${padding + 3}" y="${top + 12}">${card.state === "muted" ? "–" : "!"}</text>`,
    rows(face.note, "note", smallLine, NOTE_INDENT),
    card.inner && markup`<text class="muted" x="${padding}" y="${face.height + 11}">${card.inner.summary}</text>`,
  ];
  return markup`<g class="card ${card.state !== "muted" && card.state}" transform="translate(${x} ${y})"><title>${card.title}</title><rect class="box${card.state === "muted" && " aside"}" width="${width}" height="${height}" rx="6"/>${parts}</g>\n`;
}

function drawLegend({ legend }: Graph, { edges, cards }: Scene): { entries: Markup[]; width: number } {
  let width = 0;
  const entries = LOOKS.flatMap((look) => {
    const meaning = legend?.[look];
    if (meaning === undefined || !edges.some((edge) => lookOf(edge) === look)) return [];
    const x = width;
    width += Math.ceil(estimate(meaning, "note")) + 46;
    return markup`<path class="line ${look}" d="M${x} 0h22"/><text class="muted" x="${x + 28}" y="4">${meaning}</text>`;
  });
  for (const outcome of outcomesOn(cards.map(({ card }) => card))) {
    entries.push(markup`${drawRun(outcome, width, -6)}<text class="muted" x="${width + 17}" y="4">${outcome}</text>`);
    width += Math.ceil(estimate(outcome, "note")) + 32;
  }
  return { entries, width };
}
