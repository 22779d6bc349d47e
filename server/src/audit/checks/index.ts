import type { Check } from "./check";
import { copiedSkill } from "./copiedSkill";
import { destinationMissing, destinationUntrusted } from "./destination";
import { effectNotAllowed } from "./effects";
import { missingFiles, missingServers } from "./files";
import { limitExceeded } from "./limitExceeded";
import { needsConversation } from "./needsConversation";
import { openEnded } from "./openEnded";
import { reportedByScheduler, promptMissing } from "./record";
import { runOverdue } from "./runOverdue";
import { runFailed } from "./runs";
import { scheduleInvalid, timezoneDrift } from "./schedule";
import { scheduleMismatch } from "./scheduleMismatch";
import { unresolvedSkills, unusableSkills } from "./skills";
import { stalePrescription } from "./stalePrescription";
import { swallowedSkills } from "./swallowedSkills";
import { waitsForUser } from "./waitsForUser";

/** In the order of the chain: prompt, scheduler, destination, skills, runs. */
export const CHECKS: readonly Check[] = [
  reportedByScheduler,
  promptMissing,
  limitExceeded,
  needsConversation,
  waitsForUser,
  scheduleMismatch,
  openEnded,
  copiedSkill,
  stalePrescription,
  scheduleInvalid,
  timezoneDrift,
  destinationMissing,
  destinationUntrusted,
  effectNotAllowed,
  unresolvedSkills,
  swallowedSkills,
  unusableSkills,
  missingFiles,
  missingServers,
  runFailed,
  runOverdue,
];
