import type { Card, EdgeStyle, Graph } from "../../protocol/preview";
import { shorten } from "../../base/text/words";
import { describeRuns } from "../recentRuns";
import { legible } from "./markup";

const ARROWS: Record<EdgeStyle, string> = { solid: "-->", dashed: "-.->", dotted: "-.-", broken: "--x" };

/**
 * Inside quotes Mermaid still reads markdown, HTML, maths, icons and its `direction` statement.
 * So all but letters, digits and plain spaces is written as a character code.
 */
const text = (words: string): string =>
  legible(shorten(words, 200)).replace(
    /[^\p{L}\p{M}\p{N} ,/]|(?<=direction) /gu,
    (character) => `#${character.codePointAt(0) ?? 0};`,
  );

const label = (...lines: (string | undefined)[]): string =>
  `["${lines.flatMap((line) => (line?.trim() ? text(line) : [])).join("<br>")}"]`;

export function toMermaid(graph: Graph): string {
  // Tasks' own ids could be keywords, such as "end".
  const names = new Map<string, string>();
  const lines = ["flowchart LR"];
  let columns = 0;

  const writeCard = (card: Card, indent: string) => {
    const name = `t${names.size + 1}`;
    names.set(card.id, name);
    const runs = card.recentRuns?.length ? describeRuns(card.recentRuns) : undefined;
    if (!card.inner) return void lines.push(indent + name + label(card.label, card.title, runs, card.note));
    lines.push(`${indent}subgraph ${name}${label(`${card.label} · ${card.title}`)}`, `${indent}  direction LR`);
    writeLevel(card.inner.graph, `${indent}  `);
    lines.push(`${indent}end`);
  };

  const writeLevel = (level: Graph, indent: string) => {
    const waves = level.columns.map((column) => {
      const name = `w${++columns}`;
      lines.push(`${indent}subgraph ${name}${label(column.title)}`);
      for (const card of column.cards) writeCard(card, `${indent}  `);
      lines.push(`${indent}end`);
      return name;
    });
    // Invisible links keep the waves in order where no edge does.
    if (waves.length > 1) lines.push(indent + waves.join(" ~~~ "));
    for (const edge of level.edges) {
      const [from, to] = [names.get(edge.from), names.get(edge.to)];
      if (from && to)
        lines.push(`${indent}${from} ${edge.emphasis && edge.style === "solid" ? "==>" : ARROWS[edge.style]} ${to}`);
    }
  };

  writeLevel(graph, "  ");
  return `${lines.join("\n")}\n`;
}
