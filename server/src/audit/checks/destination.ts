import { isFolder } from "../files";
import type { Check } from "./check";

export const destinationMissing: Check = ({ machine, task }) =>
  task.destinations
    .filter(({ folder }) => folder !== undefined && !isFolder(machine, folder))
    .map(({ folder = "", at }) => ({
      code: "destination_missing",
      at,
      about: folder,
      message: `The folder ${folder} is gone, so the task cannot run there. Point the task at the project's new place.`,
    }));

/** A conversation that is already open has passed the dialog. */
export const destinationUntrusted: Check = function* ({ task, chains }) {
  for (const { environment, destination } of task.firesOnlyInConversation ? [] : chains) {
    if (!environment.asksForTrust || !destination?.folder) continue;
    const message = `Claude records that ${destination.folder} is not trusted, so a run may stop at the trust dialog with nobody to answer. Start claude there once, and accept it.`;
    yield { code: "launch_refused", severity: "warning", at: destination.at, about: destination.folder, message };
  }
};
