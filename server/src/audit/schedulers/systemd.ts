import { isFolder, resolvePath, subfolders } from "../files";
import type { Machine } from "../machine";
import { originOf, type Passage, rewrite, startOf } from "../reading/passage";
import { anyOf, type Schedule } from "../schedule/schedule";
import { calendarSchedule, spanSchedule } from "../schedule/systemd";
import { type Scope, startingScope, variableIn } from "../shell/scope";
import { Trace } from "../shell/trace";
import { fileValue, UNKNOWN, type Value } from "../shell/value";
import { addJob } from "./job";
import type { Owner } from "./owner";
import { managerVariables, pairsOf, timerStatus } from "./systemdManager";
import { readUnit, type Unit, unitFolders, wordsOf } from "./systemdUnit";

const DEFAULT_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

function scopeOf(machine: Machine, service: Unit, inherited: readonly [string, string][]): Scope {
  const folder = service.all("WorkingDirectory").at(-1);
  const settings = service.all("Environment").flatMap(wordsOf);
  const variables = [
    ["HOME", machine.home],
    ["PATH", DEFAULT_PATH],
    ...inherited,
    ...pairsOf(settings.map(({ text }) => text)),
  ] as const;
  const scope = startingScope(variables, machine.home, startOf(service.sources[0]));
  const path = resolvePath(machine, machine.home, folder?.text.replace(/^-/, "") ?? "~");
  const optionalAndGone = folder?.text.startsWith("-") && !isFolder(machine, path);
  const input = service.all("StandardInput").at(-1);
  const inputPath = input?.text.match(/^file:(.*)/)?.[1];
  const [inputText] = service.all("StandardInputText");
  return {
    ...scope,
    ...(folder &&
      !optionalAndGone && { folder: path.includes(UNKNOWN) ? undefined : path, folderAt: originOf(folder) }),
    uncertain: service.all("EnvironmentFile").length > 0,
    log: service
      .all("StandardOutput")
      .at(-1)
      ?.text.match(/^(?:append|file|truncate):(.*)/)?.[1],
    input:
      input && inputPath
        ? fileValue(machine, inputPath, originOf(input))
        : inputText && { passage: inputText, known: true },
  };
}

/** systemd fills in `${NAME}` anywhere, and `$NAME` only as a whole word. */
function argumentsOf(command: Passage, scope: Scope): Value[] {
  return wordsOf(rewrite(command, /^[-@+!:]+/g, () => "")).map((word) => {
    const passage = rewrite(word, /\$\$|\$\{(\w+)\}|^\$(\w+)$/g, ([, braced, bare = braced]) =>
      bare === undefined ? "$" : (variableIn(scope, bare) ?? UNKNOWN),
    );
    return { passage, known: !passage.text.includes(UNKNOWN) };
  });
}

function scheduleOf(timer: Unit, timeZone: string): Schedule {
  const rules = (...keys: string[]) => keys.flatMap((key) => timer.all(key)).map(({ text }) => text);
  return anyOf(
    [
      ...rules("OnCalendar").map((rule) => calendarSchedule(rule, timeZone)),
      ...rules("OnUnitActiveSec", "OnUnitInactiveSec").map((rule) => spanSchedule(rule, timeZone)),
      ...rules("OnBootSec", "OnStartupSec", "OnActiveSec").map((rule) => ({
        rule,
        words: `${rule} after a start`,
        timeZone,
      })),
    ],
    timeZone,
  );
}

export const systemd: Owner = {
  name: "systemd",
  async discover(machine, inventory) {
    const folders = unitFolders(machine).filter((folder) => isFolder(machine, folder));
    const timersIn = (places: string[]) =>
      places
        .flatMap((folder) => machine.list(folder).map(({ name }) => name))
        .filter((name) => /[^@]\.timer$/.test(name));
    const enabled = new Set(timersIn(folders.flatMap((folder) => subfolders(machine, folder))));
    const timers = new Set([...timersIn(folders), ...enabled]);
    if (timers.size === 0) return;
    for (const folder of folders) inventory.looked(folder);
    const inherited = await managerVariables(machine);

    for (const name of timers) {
      const id = name.replace(/\.timer$/, "");
      const timer = readUnit(machine, name);
      const serviceName = timer?.all("Unit").at(-1)?.text ?? `${id}.service`;
      const service = timer && readUnit(machine, serviceName);
      if (!timer || !service) continue;
      const trace = new Trace(machine);
      const scope = scopeOf(machine, service, inherited);
      for (const command of service.all("ExecStart"))
        trace.run(argumentsOf(command, scope), scope, { input: scope.input, log: scope.log });
      if (trace.calls.length + trace.opaquePrograms.size === 0) continue;

      const status = await timerStatus(machine, name, serviceName);
      if (!status)
        inventory.limit(`systemd did not answer, so the state and results of ${name} come from its files alone.`);
      const sources = [...timer.sources, ...service.sources];
      const [rule] = [...timer.all("OnCalendar"), ...timer.all("OnUnitActiveSec")];
      const job = {
        owner: "systemd",
        id,
        name: service.all("Description").at(-1)?.text ?? id,
        state: (status?.active ?? enabled.has(name)) ? "active" : "paused",
        at: startOf(service.sources[0]),
        schedule: scheduleOf(timer, machine.timeZone),
        scheduleAt: rule && originOf(rule),
        editedAt: Math.max(...service.sources.map(({ file }) => machine.stat(file)?.modifiedAt ?? 0)),
        history: status?.history,
        settings: () => sources.map(({ text }) => text).join(""),
      } as const;
      addJob(machine, inventory, job, trace);
    }
  },
};
