import { tmpdir } from "node:os";
import { pathFrom, realPathOf } from "../git/repository";

/** Begins the name of the temporary folder around each scratch repository. */
export const TRIAL_PREFIX = "orchplan-try-";

/** In a scratch repository only the stand-in works, so trying the buttons there never costs the user's agent a token. */
export const isTrial = (path: string): boolean =>
  pathFrom(realPathOf(tmpdir()), realPathOf(path)).startsWith(TRIAL_PREFIX);
