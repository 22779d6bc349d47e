import { originOf } from "../reading/passage";
import type { SavedTask } from "../task";
import type { Check } from "./check";

export const reportedByScheduler: Check = ({ task }) => task.schedulerFindings ?? [];

export const lacksPrompt = ({ prompt, lostPromptFile }: SavedTask): boolean =>
  lostPromptFile !== undefined || prompt?.text.trim() === "";

export const promptMissing: Check = function* ({ task }) {
  if (!task.prompt || !lacksPrompt(task)) return;
  const message = task.lostPromptFile
    ? `The prompt of "${task.id}" should be in ${task.lostPromptFile}, which is gone, so a run is not told what to do. Restore the file, or remove the task.`
    : `The prompt of "${task.id}" is empty, so a run is not told what to do. Write one, or remove the task.`;
  yield { code: "prompt_missing", at: originOf(task.prompt), promptSpan: { start: 0, end: 0 }, message };
};
