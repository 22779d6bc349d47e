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
