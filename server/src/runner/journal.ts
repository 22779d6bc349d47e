// The entry module for those who only read a journal. It loads nothing of the planner, so the guard can afford it.
export { apply, applyAll, NO_RUN } from "./machine/apply";
export {
  addUsage,
  entryOf,
  holderOf,
  isByHand,
  isSameHolder,
  isUnbegun,
  openWorkOf,
  waitsForPerson,
} from "./machine/entries";
export { JOURNAL_VERSION, type RecordedEvent, type RunEvent } from "./machine/events";
export { migrate, type VersionOneRecord } from "./machine/migrate";
export type * from "./machine/state";
export { safeName } from "./safeName";
export type * from "./work";
