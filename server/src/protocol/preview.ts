// What the server, the extension and the webview say to each other about graphs. Types and names only.

/** Cards in columns, left to right. Ids are unique across all levels; every text is shown as text. */
export interface Graph {
  readonly columns: readonly Column[];
  /** Between cards of these columns. An edge that names any other card is not drawn. */
  readonly edges: readonly Edge[];
  /** What each style of edge means here. Only styles in use are listed. */
  readonly legend?: Partial<Record<EdgeStyle | "emphasis", string>>;
}

export interface Column {
  readonly title: string;
  readonly note?: string;
  /** Set apart from the flow, as tasks that will not run are. */
  readonly aside?: boolean;
  readonly cards: readonly Card[];
}

export interface Card {
  readonly id: string;
  readonly title: string;
  /** Small, above the title. */
  readonly label: string;
  /** A word beside the label. */
  readonly tag?: string;
  /** One line of code type under the title, such as a path. */
  readonly detail?: string;
  /** What is the matter with the card, in a few words. */
  readonly note?: string;
  readonly state?: "warning" | "broken" | "muted";
  readonly emphasis?: boolean;
  readonly inner?: { readonly summary: string; readonly graph: Graph };
}

export type EdgeStyle = "solid" | "dashed" | "dotted" | "broken";

export interface Edge {
  readonly from: string;
  readonly to: string;
  readonly style: EdgeStyle;
  /** A sentence for the tooltip. */
  readonly description?: string;
  readonly emphasis?: boolean;
}

/** A graph with nothing to edit, in a panel of its own. */
export interface GraphPage {
  readonly graph: Graph;
  /** One line above the graph. */
  readonly summary: string;
  /** Shown instead of a graph that has no cards. */
  readonly empty: string;
}

export type ToWebview = { readonly type: "graph"; readonly page: GraphPage };

export type FromWebview = { readonly type: "ready" } | { readonly type: "reveal"; readonly id: string };
