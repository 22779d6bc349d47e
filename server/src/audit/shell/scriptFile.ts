// Faults of a script's file, which stop it before any of its commands matter.
import type { Machine, Source } from "../machine";
import { type Origin, startOf } from "../reading/passage";
import type { SchedulerFinding } from "../task";

/** `startedAt` is where the job runs the script as a program. It is absent if a shell is given the file to read. */
export function scriptFinding(machine: Machine, source: Source, startedAt?: Origin): SchedulerFinding | undefined {
  const { file, text } = source;
  if (startedAt && !machine.stat(file)?.executable) {
    const message = `${file} is not executable, so no run starts. Run chmod +x on it.`;
    return { code: "command_missing", at: startedAt, message };
  }
  if (!/^[^\n]*\r\n/.test(text)) return undefined;
  const isFatal = startedAt !== undefined && text.startsWith("#!");
  const effect = isFatal ? "its #! line names no program, and no run starts" : "each line's last word is misread";
  return {
    code: "command_missing",
    severity: isFatal ? undefined : "warning",
    at: startOf(source),
    message: `${file} has Windows line endings, so ${effect}. Save it with LF line endings.`,
  };
}
