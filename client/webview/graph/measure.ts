import type { Measure } from "../../../server/src/drawing/wrap";

/** Measures with the editor's own font, at the sizes that card.css sets. */
export function measureOnScreen(): Measure {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  const family = getComputedStyle(document.body).fontFamily;
  const widths = new Map<string, number>();
  let current = "";
  const word = (text: string, font: string): number => {
    let width = widths.get(font + text);
    if (width === undefined && context) {
      if (current !== font) context.font = current = font;
      widths.set(font + text, (width = context.measureText(text).width));
    }
    return width ?? 0;
  };
  // Words recur far more than lines do, so a line is measured as the sum of its words.
  return (text, kind) => {
    const font = kind === "title" ? `600 13px ${family}` : `11px ${family}`;
    if (widths.size > 20_000) widths.clear();
    return text.split(/( )/).reduce((width, part) => width + word(part, font), 1);
  };
}
