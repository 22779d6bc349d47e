// The entry module of the editor's features.
export { type Action, actionKinds, quickFixes, refactorings } from "./codeActions";
export { completions } from "./completion";
export type { Completion } from "./completion/item";
export { definitions } from "./definition";
export type { FileCount } from "./fileCount";
export { fixAll } from "./fixAll";
export { folds } from "./folding";
export { highlights } from "./highlights";
export { hover } from "./hover";
export { inlayHints } from "./inlayHints";
export { links } from "./links";
export { references } from "./references";
export { prepareRename, rename } from "./rename";
export { type RichText, toMarkdown, toPlainText } from "./richText";
export { semanticTokens, tokenTypes } from "./semanticTokens";
export { type OutlineSymbol, symbols } from "./symbols";

// Each of these brings a library, so it is loaded when it is first used.
export const loadFileCount = () => import("./fileCount");
export const loadFixAllAction = () => import("./fixAllAction");
