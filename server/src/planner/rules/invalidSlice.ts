import type { Rule } from "./rule";

/** The reader of SLICES.md reports it. This entry gives the code its place among the others. */
export const invalidSlice: Rule = { code: "invalid_slice", severity: "warning", check: () => [] };
