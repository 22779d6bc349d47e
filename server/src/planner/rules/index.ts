import { assumedDisjoint } from "./assumedDisjoint";
import { assumedParallel } from "./assumedParallel";
import { blockedTask } from "./blockedTask";
import { broadScope } from "./broadScope";
import { cycle } from "./cycle";
import { duplicateId } from "./duplicateId";
import { duplicateKey } from "./duplicateKey";
import { duplicateMigration } from "./duplicateMigration";
import { fragileGlob } from "./fragileGlob";
import { ignoredSubtasks } from "./ignoredSubtasks";
import { implicitOrder } from "./implicitOrder";
import { inferredScope } from "./inferredScope";
import { invalidSlice } from "./invalidSlice";
import { invalidValue } from "./invalidValue";
import { linearGraph } from "./linearGraph";
import { mangledGlob } from "./mangledGlob";
import { misplacedMetadata } from "./misplacedMetadata";
import { missingCheckpoint } from "./missingCheckpoint";
import { missingRole } from "./missingRole";
import { missingScope } from "./missingScope";
import { missingValidation } from "./missingValidation";
import { noTasks } from "./noTasks";
import { orchestratorWithoutSubtasks } from "./orchestratorWithoutSubtasks";
import { parallelConflict } from "./parallelConflict";
import { promotedSubtasks } from "./promotedSubtasks";
import { grantedClaim, mergeConflict, outsideScope, taskQuestion } from "./runCodes";
import { scopeTypo } from "./scopeTypo";
import { tickedTask, unfinishedSubtask } from "./tickedTask";
import { unclearScope } from "./unclearScope";
import { unknownDeps } from "./unknownDeps";
import { unknownKey } from "./unknownKey";
import { unknownRelated } from "./unknownRelated";
import { unknownRole } from "./unknownRole";
import { unmarkedList } from "./unmarkedList";
import { unorderedRead } from "./unorderedRead";
import { unreadDependency } from "./unreadDependency";
import type { Rule } from "./rule";

/** In the order of the manual and of a plan's `warnings`. */
export const rules: readonly Rule[] = [
  duplicateId,
  unknownDeps,
  missingScope,
  orchestratorWithoutSubtasks,
  cycle,
  unknownRole,
  unknownKey,
  invalidValue,
  duplicateKey,
  ignoredSubtasks,
  misplacedMetadata,
  mangledGlob,
  scopeTypo,
  unclearScope,
  unmarkedList,
  broadScope,
  parallelConflict,
  duplicateMigration,
  invalidSlice,
  noTasks,
  unfinishedSubtask,
  implicitOrder,
  unreadDependency,
  unorderedRead,
  blockedTask,
  inferredScope,
  unknownRelated,
  assumedDisjoint,
  assumedParallel,
  tickedTask,
  promotedSubtasks,
  fragileGlob,
  missingValidation,
  missingCheckpoint,
  linearGraph,
  missingRole,
  mergeConflict,
  outsideScope,
  taskQuestion,
  grantedClaim,
];
