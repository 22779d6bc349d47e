// The audit's second entry module, for a client that only shows a report and must not bundle the engine.
export { isSerious } from "./checks/codes";
export { CLAIMS, claimsText, droppedSentences, runStrip, withTilde } from "./report/outline";
export { additionsBy } from "./judging/judgement";
