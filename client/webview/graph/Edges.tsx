import { Component } from "preact";
import type { Point } from "../../../server/src/drawing/metrics";
import { outcomesOn } from "../../../server/src/drawing/recentRuns";
import type { PlacedEdge, Scene } from "../../../server/src/drawing/scene";
import type { Edge, EdgeStyle, Graph } from "../../../server/src/protocol/preview";
import type { RelatedCards } from "./neighbours";
import { RunMark } from "./RecentRuns";

export const edgeKey = ({ from, to, style }: Edge): string => JSON.stringify([from, to, style]);

const TONES = ["plain", "dimmed", "emphasis", "dashed", "before", "after", "broken", "picked"] as const;
type Tone = (typeof TONES)[number];

/** With more edges than this, lines are drawn fainter until a selection picks some out. */
const MANY = 80;

interface Props {
  readonly scene: Scene;
  readonly related: RelatedCards | undefined;
  readonly emphasize: boolean;
  readonly picked: PlacedEdge | undefined;
}

export function Edges({ scene, related, emphasize, picked }: Props) {
  const toneOf = ({ edge }: PlacedEdge): Tone => {
    if (edge === picked?.edge) return "picked";
    if (edge.style === "broken") return "broken";
    if (related) return related.edges.get(edge) ?? "dimmed";
    if (edge.style === "dashed") return "dashed";
    return emphasize && edge.emphasis ? "emphasis" : "plain";
  };
  // Edges share trunks, so the ones that matter are painted last.
  const toned = scene.edges
    .map((placed) => ({ placed, tone: toneOf(placed) }))
    .sort((a, b) => TONES.indexOf(a.tone) - TONES.indexOf(b.tone));
  return (
    <svg
      class={scene.edges.length > MANY ? "edges many" : "edges"}
      width={scene.width}
      height={scene.height}
      aria-hidden="true"
    >
      <defs>
        {TONES.map((tone) => (
          <marker
            key={tone}
            id={`arrow-${tone}`}
            class={`tone-${tone}`}
            viewBox="0 0 8 8"
            refX="7"
            refY="4"
            markerWidth="8"
            markerHeight="8"
            markerUnits="userSpaceOnUse"
            orient="auto"
          >
            <path d="M0 .5 8 4 0 7.5Z" />
          </marker>
        ))}
      </defs>
      {toned.map(({ placed: { edge, path, origin }, tone }) => (
        <EdgeView
          key={edgeKey(edge)}
          id={edgeKey(edge)}
          from={edge.from}
          to={edge.to}
          description={edge.description}
          path={path}
          {...origin}
          tone={tone}
          look={`style-${edge.style}${emphasize && edge.emphasis && !related ? " heavy" : ""}`}
        />
      ))}
    </svg>
  );
}

interface EdgeProps extends Point, Pick<Edge, "from" | "to" | "description"> {
  readonly id: string;
  readonly path: string;
  readonly look: string;
  readonly tone: Tone;
}

class EdgeView extends Component<EdgeProps> {
  override shouldComponentUpdate(next: EdgeProps): boolean {
    return (Object.keys(next) as (keyof EdgeProps)[]).some((name) => next[name] !== this.props[name]);
  }

  render() {
    const { id, from, to, description, path, x, y, look, tone } = this.props;
    return (
      <g
        class={`edge ${look} tone-${tone}`}
        data-edge={id}
        data-from={from}
        data-to={to}
        transform={`translate(${x} ${y})`}
      >
        <title>{description}</title>
        <path class="reach" d={path} />
        <path class="line" d={path} marker-end={`url(#arrow-${tone})`} />
      </g>
    );
  }
}

const STYLES: readonly EdgeStyle[] = ["solid", "dashed", "dotted", "broken"];

export function Legend({ graph, scene, emphasize }: { graph: Graph; scene: Scene; emphasize: boolean }) {
  const entries = [
    ...STYLES.filter((style) => scene.edges.some(({ edge }) => edge.style === style)).map((style) => ({
      text: graph.legend?.[style],
      look: `style-${style} tone-${style === "solid" || style === "dotted" ? "plain" : style}`,
    })),
    ...(emphasize && scene.edges.some(({ edge }) => edge.emphasis)
      ? [{ text: graph.legend?.emphasis, look: "tone-emphasis" }]
      : []),
  ].filter(({ text }) => text !== undefined);
  const outcomes = outcomesOn(scene.cards.map(({ card }) => card));
  return entries.length + outcomes.length === 0 ? null : (
    <ul class="legend" aria-label="Legend">
      {entries.map(({ text, look }) => (
        <li key={look}>
          <svg class={look} width="22" height="8" aria-hidden="true">
            <path class="line" d="M1 4h20" />
          </svg>
          {text}
        </li>
      ))}
      {outcomes.map((outcome) => (
        <li key={outcome}>
          <RunMark outcome={outcome} />
          {outcome}
        </li>
      ))}
    </ul>
  );
}
