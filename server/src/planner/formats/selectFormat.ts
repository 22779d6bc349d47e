import type { FormatDescription } from "./format";

/** Our own format. It has no usual place, and a marked list wins wherever it stands. */
export const select: FormatDescription = {
  kind: "list",
  label: "$select",
  globs: [],
  example: 'the line "Use $select:" directly above a markdown list',
  traits: { scopesAreWritten: true, scopesAreRequired: true, readsDisableComments: true },
};
