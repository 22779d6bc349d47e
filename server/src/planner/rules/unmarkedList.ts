import { insert } from "../../base/text/edit";
import { selectRule } from "./rule";

export const unmarkedList = selectRule("unmarked_list", "warning", (_plan, { unmarked, marker, editor }) =>
  unmarked.map(({ first, span }) => ({
    span,
    message:
      'This list has task metadata but no marker directly above it, so it is in no plan. Put "Use $select:" above it, or join it to the marked list.',
    subjects: first.fields.filter(({ key }) => key === "id").map(({ label }) => label.value.value),
    related: [
      { span: { start: marker.textStart, end: marker.end }, message: "This marker covers only the list under it." },
    ],
    fixes: () => {
      const { style } = editor;
      const margin = style.marginOf(first.line);
      // The blank line keeps the list a list in markdown, whatever number it starts with.
      const text = `${margin}Use $select:${style.eol}${margin.trimEnd()}${style.eol}`;
      return [{ title: "Add a marker, for a plan of its own", edits: [insert(first.line.start, text)] }];
    },
  })),
);
