export { readLists } from "./read";
export { FORMAT_NAMES, formatLabels, formatOf, formats, PLAN_GLOBS } from "./registry";
