import JSON5 from "json5";
import { memoized } from "../../base/memo";
import { configuredFolder, findProgram, isFile, readIfPossible, resolvePath } from "../files";
import type { Machine, Source } from "../machine";
import { entriesAt, listAt, textAt, textsAt, valueAt } from "../reading/values";
import type { Agent, Skill } from "./agent";
import { distinct, folderNameOf, indexByName, markdownUnder, readSkillFile, SKILL_FILE } from "./skillFiles";

const SEARCH_DEPTH = 6;

export function openclawHome(machine: Machine): string {
  const { OPENCLAW_STATE_DIR: folder, OPENCLAW_PROFILE: profile } = machine.env;
  return configuredFolder(machine, folder, profile && profile !== "default" ? `.openclaw-${profile}` : ".openclaw");
}

/** How to start OpenClaw, and where its package is. On Windows its command is a batch file, which mangles arguments. */
export function openclawProgram(machine: Machine): { program: string; args: string[]; folder: string } | undefined {
  const { path } = machine;
  const program = findProgram(machine, "openclaw");
  if (!program?.endsWith(".cmd"))
    return program ? { program, args: [], folder: path.dirname(machine.realPath(program)) } : undefined;
  const folder = path.join(path.dirname(program), "node_modules", "openclaw");
  const node = findProgram(machine, "node");
  return node ? { program: node, args: [path.join(folder, "openclaw.mjs")], folder } : undefined;
}

const configOf = memoized((machine: Machine): { source?: Source; value?: unknown } => {
  const source = readIfPossible(
    machine,
    machine.env.OPENCLAW_CONFIG_PATH ?? machine.path.join(openclawHome(machine), "openclaw.json"),
  );
  try {
    return { source, value: source && JSON5.parse(source.text) };
  } catch {
    return { source };
  }
});

/** None if it is a default that OpenClaw has yet to make; undefined when the configuration cannot be read. */
export function workspaceOf(machine: Machine, agent = "main"): (string | undefined)[] {
  const { source, value } = configOf(machine);
  if (source && value === undefined) return [undefined];
  const entry =
    valueAt(value, "agents", "entries", agent) ??
    listAt(value, "agents", "list").find((item) => textAt(item, "id") === agent);
  const shared = textAt(value, "agents", "defaults", "workspace") ?? machine.env.OPENCLAW_WORKSPACE_DIR;
  const own = textAt(entry, "workspace");
  // Which of these an agent without a folder of its own gets depends on the version and on how many agents there are.
  const candidates = own
    ? [own]
    : [...(shared ? [`${shared}/${agent}`] : []), `workspace-${agent}`, shared ?? "workspace"];
  const folders = candidates.map((folder) => resolvePath(machine, openclawHome(machine), folder));
  const existing = folders.find((folder) => machine.stat(folder));
  return existing ? [existing] : (own ?? shared) ? folders.slice(-1) : [];
}

function skillOf(machine: Machine, file: string): Skill {
  const read = readSkillFile(machine, file);
  const name = textAt(read.front?.fields, "name") ?? folderNameOf(machine, file);
  const { source, value } = configOf(machine);
  const start = Math.max(0, source?.text.indexOf(name) ?? 0);
  const off = source && valueAt(value, "skills", "entries", name, "enabled") === false;
  const described = !read.source || /^description:/m.test(read.source.text.slice(0, read.front?.bodyStart ?? 0));
  return {
    ...read,
    name,
    fault: read.fault ?? (described ? undefined : "it has no front matter with a description"),
    disabled: off ? { setting: "enabled: false", at: { source, start, end: start + name.length } } : undefined,
  };
}

export const openclaw: Agent = {
  title: "OpenClaw",
  sigil: "$",
  foreignTools: /\b(TodoWrite|WebFetch|AskUserQuestion|NotebookEdit|MultiEdit)\b/,
  environment(machine, launch, { folder }) {
    const { path } = machine;
    const home = openclawHome(machine);
    const { source, value: config } = configOf(machine);
    const installed = openclawProgram(machine)?.folder;
    const roots = [
      ...(folder ? [path.join(folder, "skills"), path.join(folder, ".agents", "skills")] : []),
      path.join(machine.home, ".agents", "skills"),
      path.join(home, "skills"),
      ...(installed ? [path.join(installed, "skills")] : []),
      ...textsAt(config, "skills", "load", "extraDirs").map((extra) => resolvePath(machine, home, extra)),
    ];
    const unlisted = ["agents", "extensions", "plugin-skills"].map((name) => path.join(home, name));
    const listings = [...roots, ...unlisted].map((root) => markdownUnder(machine, root, SEARCH_DEPTH, SKILL_FILE));
    const skills = distinct(listings.flatMap(({ files }) => files).map((file) => skillOf(machine, file)));
    const named = indexByName(skills, (name) => name.toLowerCase().replaceAll("_", "-"));
    const tools = launch.allowedTools ?? ["*"];
    const lacks = (effect: RegExp) =>
      tools.some((tool) => /\*|^group:|^exec$/.test(tool) || effect.test(tool))
        ? undefined
        : { reason: `it is only allowed ${tools.join(", ")}`, certain: true };
    return {
      skills,
      named: (name) => named(name).slice(0, 1),
      supplies: () => undefined,
      lookedIn: roots,
      instructions: folder ? [path.join(folder, "AGENTS.md")].filter((file) => isFile(machine, file)) : [],
      servers: new Set(entriesAt(config, "mcp", "servers").map(([name]) => name)),
      moreServers: true,
      model: textAt(config, "agents", "defaults", "model", "primary") ?? textAt(config, "agents", "defaults", "model"),
      permissions: `tools ${tools.join(", ")}`,
      noWrites: lacks(/write|edit|patch/),
      noNetwork: lacks(/web|browser/),
      evidenceLimits: [
        ...(source && config === undefined
          ? [`The settings in ${source.file} were not seen: it is not valid JSON5.`]
          : []),
        ...(installed ? [] : ["OpenClaw's bundled skills were not seen: its command is not on PATH."]),
        ...listings.flatMap(({ evidenceLimits }) => evidenceLimits),
      ],
    };
  },
};
