/** Sizes in pixels, shared by the layout, the SVG export and the webview's style sheet. */
export const CARD = {
  width: 208,
  padding: 10,
  /** The height of a line of the title, and of any other line. */
  titleLine: 18,
  smallLine: 16,
  /** Between the rows of a card. */
  rowGap: 3,
  /** The row that folds and unfolds an inner graph. */
  foldRow: 24,
} as const;

export const COLUMN = { padding: 8, header: 36, cardGap: 14, laneGap: 8, gutter: 44, widestGutter: 180 } as const;

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Box extends Point, Size {}
