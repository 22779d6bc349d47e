import { type Edit, insert } from "../../base/text/edit";
import type { SelectSyntax } from "./select/listSyntax";

/** Writes a directive on a line of its own under the marker. */
export function addDirective({ marker, editor: { style } }: SelectSyntax, directive: string): Edit[] {
  return [insert(marker.end, style.eol + style.marginOf(marker) + directive)];
}
