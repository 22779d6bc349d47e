// What the user's service manager says, through `systemctl --user`.
import { findProgram } from "../files";
import type { Machine } from "../machine";
import { MINUTE } from "../schedule/schedule";
import type { RunHistory, TaskRun } from "../task";

const PROPERTIES = "Id,ActiveState,ActiveEnterTimestamp,LastTriggerUSec,Result,ExecMainStatus,ExecMainStartTimestamp";

type Properties = ReadonlyMap<string, string>;

export const pairsOf = (lines: readonly string[]): [string, string][] =>
  lines.flatMap((line) => {
    const [, name, value = ""] = /^(\w+)=(.*)$/s.exec(line) ?? [];
    return name ? [[name, value]] : [];
  });

/** Undefined when the manager does not answer. */
async function askManager(machine: Machine, args: readonly string[]): Promise<string | undefined> {
  const systemctl = findProgram(machine, "systemctl");
  const result = systemctl ? await machine.ask(systemctl, ["--user", ...args]) : undefined;
  return result?.ok ? result.output : undefined;
}

/** The variables that the manager passes to every service. */
export const managerVariables = async (machine: Machine): Promise<[string, string][]> =>
  pairsOf((await askManager(machine, ["show-environment"]))?.split("\n") ?? []);

const timeIn = (properties: Properties, name: string): number | undefined =>
  Date.parse(properties.get(name)?.replace(/^\w+ (\S+) (\S+) UTC$/, "$1T$2Z") ?? "") || undefined;

function lastRunOf(timer: Properties, service: Properties): TaskRun[] {
  const [triggeredAt, startedAt] = [timeIn(timer, "LastTriggerUSec"), timeIn(service, "ExecMainStartTimestamp")];
  const result = service.get("Result") ?? "";
  const evidence = `systemd records the result ${result}, exit status ${service.get("ExecMainStatus") ?? ""}`;
  const at = Math.max(startedAt ?? 0, triggeredAt ?? 0);
  if (at === 0) return [];
  if (result !== "success") return [{ at, outcome: "failed", evidence }];
  // The manager forgets a service's result when it restarts, and a condition can skip the command.
  return at - (startedAt ?? 0) > MINUTE
    ? [{ at, outcome: "fired", evidence: "systemd records that its timer fired, but no result" }]
    : [{ at, outcome: "succeeded", evidence }];
}

/** Undefined when the manager does not answer. */
export async function timerStatus(
  machine: Machine,
  timerName: string,
  serviceName: string,
): Promise<{ active: boolean; history: RunHistory } | undefined> {
  const shown = await askManager(machine, ["show", "--timestamp=utc", "-p", PROPERTIES, "--", timerName, serviceName]);
  const [timer, service] = shown?.split("\n\n").map((block) => new Map(pairsOf(block.split("\n")))) ?? [];
  if (!timer || !service) return undefined;
  const running = !/^(inactive|failed)$/.test(service.get("ActiveState") ?? "inactive");
  const activeSince = timeIn(timer, "ActiveEnterTimestamp");
  return {
    active: timer.get("ActiveState") === "active",
    history: {
      runs: running ? [] : lastRunOf(timer, service),
      records: activeSince === undefined ? undefined : "last",
      activeSince,
      runningSince: running
        ? (timeIn(service, "ExecMainStartTimestamp") ?? timeIn(timer, "LastTriggerUSec"))
        : undefined,
    },
  };
}
