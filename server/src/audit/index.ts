// The audit's entry module. Hosts import from here and from `display.ts` alone, so the folders behind it are free to change.
export { isSerious } from "./checks/codes";
export { type AuditRequest, type Examination, examine } from "./examine";
export { findProgram } from "./files";
export { type AuditInputs, recordInputs } from "./inputs";
export { assertHasPrompt, checkFile, checkPrompt, type PromptInsight } from "./insight";
export { type Answer, correctionFor, readAnswer } from "./judging/answer";
export { groupsSharingSkills } from "./judging/batches";
export { additionsBy, type Disclosure, type Judgement, type JudgingSummary, shownAgentName } from "./judging/judgement";
export { disclosureOf, type Dossier, dossiersOf } from "./judging/dossier";
export { isOutdated, withJudgements } from "./judging/opinions";
export { chainDigestOf } from "./judging/texts";
export { type Verdict, verdictOf } from "./judging/verdict";
export { LIMITS } from "./limits";
export type { FileFacts, Machine, ProgramResult, Row, Writer } from "./machine";
export {
  applyRepair,
  changeOf,
  diffOf,
  isSameText,
  readTarget,
  type RepairHost,
  type RepairTarget,
  unmaskedFor,
} from "./repair";
export { reportOf } from "./report";
export { briefOf } from "./report/brief";
export { type ChainPage, chainPageOf } from "./report/graph";
export { disclosureAsText } from "./report/judging";
export { reportAsMarkdown } from "./report/markdown";
export type { AuditReport, Claims, Finding, FindingPlace, TaskReport } from "./report/model";
export { CLAIMS } from "./report/outline";
export { planOf } from "./report/plan";
export { faultsAsText, reportAsText } from "./report/text";
export { isTimeZone } from "./schedule/schedule";
export { type ClaimAnswer, keyOf, type SavedTask } from "./task";
