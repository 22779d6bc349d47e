import { useState } from "preact/hooks";
import { exportGraph } from "../../server/src/drawing/export";
import type { GraphPage } from "../../server/src/protocol/preview";
import { Empty } from "./Empty";
import { ExportMenu } from "./ExportMenu";
import { Canvas } from "./graph/Canvas";
import { send } from "./host";
import { search, Search } from "./Search";

/** A graph to look at and click through, with nothing to edit. */
export function GraphApp({ page: { graph, summary, empty } }: { page: GraphPage }) {
  const [selected, select] = useState<string>();
  const [query, setQuery] = useState("");
  const [folded, setFolded] = useState<readonly string[]>([]);
  const cards = graph.columns.flatMap((column) => column.cards);
  const found = search(query, cards, ({ label, title, tag, detail, note }) => [label, title, tag, detail, note]);
  if (cards.length === 0) return <Empty title={empty} />;
  const save = (format: "mermaid" | "svg") => () =>
    send({ type: "save", format, text: exportGraph(format, { graph, summary }) });
  return (
    <>
      <header class="bar">
        <h1 class="summary">{summary}</h1>
        <Search query={query} onQuery={setQuery} found={found} selected={selected} onSelect={select} />
        <ExportMenu items={{ "Save as Mermaid…": save("mermaid"), "Save as SVG…": save("svg") }} />
      </header>
      <Canvas
        graph={graph}
        subject="graph"
        selected={selected}
        onSelect={select}
        onActivate={(id) => {
          select(id);
          send({ type: "reveal", id });
        }}
        found={found}
        folded={folded}
        onFold={setFolded}
      />
    </>
  );
}
