import { isFolder, resolvePath, subfolders } from "../files";
import type { Machine } from "../machine";
import { originOf, type Passage, rewrite, startOf } from "../reading/passage";
import { type Scope, startingScope, variableIn } from "../shell/scope";
import { Trace } from "../shell/trace";
import { fileValue, UNKNOWN, type Value } from "../shell/value";
import { withFirstProgramFound } from "./firstProgram";
import { addJob } from "./job";
import type { Owner } from "./owner";
import { managerVariables, pairsOf, timerStatus } from "./systemdManager";
import { commandsOf, isPassedOver, serviceFindings } from "./systemdService";
import { timerSchedule } from "./systemdTimer";
import { readUnit, type Unit, unitFolders, wordsOf } from "./systemdUnit";

const DEFAULT_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

function scopeOf(machine: Machine, service: Unit, inherited: readonly [string, string][]): Scope {
  const folder = service.current("WorkingDirectory").findLast((setting) => !isPassedOver(setting))?.value;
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

/** systemd fills in `${NAME}` anywhere, and `$NAME` only as a whole word, whose value it then splits. */
function argumentsOf(words: readonly Passage[], scope: Scope): Value[] {
  return words.flatMap((word) => {
    const filled = rewrite(word, /\$\$|\$\{(\w+)\}|^\$(\w+)$/g, ([, braced, bare = braced]) =>
      bare === undefined ? "$" : (variableIn(scope, bare) ?? UNKNOWN),
    );
    const pieces = /^\$\w+$/.test(word.text) ? wordsOf(filled) : [filled];
    return pieces.map((passage) => ({ passage, known: !passage.text.includes(UNKNOWN) }));
  });
}

function traceOf(machine: Machine, service: Unit, scope: Scope): Trace {
  const trace = new Trace(machine);
  const fixedPath =
    service
      .all("ExecSearchPath")
      .map(({ text }) => text)
      .join(":") || DEFAULT_PATH;
  const placed = service.current("ExecStart");
  // A command in the wrong section never runs, but the task must not vanish from the report for that.
  const settings = placed.length > 0 ? placed : service.straySettings.filter(({ key }) => key === "ExecStart");
  for (const words of settings.flatMap(commandsOf)) {
    const { command, findings } = withFirstProgramFound(machine, "systemd", fixedPath, argumentsOf(words, scope));
    trace.findings.push(...findings);
    trace.run(command, scope, { input: scope.input, log: scope.log });
  }
  return trace;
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
      const trace = traceOf(machine, service, scopeOf(machine, service, inherited));
      if (trace.calls.length + trace.opaquePrograms.size === 0) continue;

      const status = await timerStatus(machine, name, serviceName);
      if (!status)
        inventory.limit(`systemd did not answer, so the state and results of ${name} come from its files alone.`);
      const sources = [...timer.sources, ...service.sources];
      const { schedulerFindings = [], ...timing } = timerSchedule(timer, machine.timeZone);
      const job = {
        owner: "systemd",
        id,
        name: service.all("Description").at(-1)?.text ?? id,
        state: (status?.active ?? enabled.has(name)) ? "active" : "paused",
        at: startOf(service.sources[0]),
        ...timing,
        schedulerFindings: [...serviceFindings(service), ...schedulerFindings],
        editedAt: Math.max(...service.sources.map(({ file }) => machine.stat(file)?.modifiedAt ?? 0)),
        history: status?.history,
        settings: () => sources.map(({ text }) => text).join(""),
      } as const;
      addJob(machine, inventory, job, trace);
    }
  },
};
