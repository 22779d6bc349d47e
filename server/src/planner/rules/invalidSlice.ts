import type { Rule } from "./rule";

export const invalidSlice: Rule = {
  code: "invalid_slice",
  severity: "warning",
  check: ({ list }) => list.faults?.map(({ span, message, subject }) => ({ span, message, subjects: [subject] })) ?? [],
};
