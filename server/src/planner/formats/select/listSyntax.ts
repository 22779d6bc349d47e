import type { Token } from "../../../base/text/span";
import type { Line } from "../markdownLines";
import type { SourceTask } from "../model";
import type { Directive } from "./directives";
import type { SelectEditor } from "./editor";
import type { Item, UnmarkedList } from "./syntax";
import type { Entry } from "./values";

/** How a whole `$select` list is written. */
export interface SelectSyntax {
  readonly marker: Line;
  readonly directives: readonly Directive[];
  /** In an editor, this and `itemOf` read the text again, so the rules ask only for the items that they must see. */
  readonly items: readonly Item[];
  /** From the marker to the last line of the last item. */
  readonly lines: readonly Line[];
  /** The unmarked lists that lie nearest to this one. */
  readonly unmarked: readonly UnmarkedList[];
  readonly editor: SelectEditor;
  itemOf(task: SourceTask): Item;
  /** Whether a markdown formatter could rewrite an entry: it is neither in backticks nor in a fence. */
  readonly isExposed: (entry: Token | Entry) => boolean;
}
