import { flatMap } from "../../base/collections";
import { children, configuredFolder, isFile, isFolder, projectFolders, readIfPossible, resolvePath } from "../files";
import type { Machine } from "../machine";
import { originAt, type SavedRecord } from "../reading/record";
import { parseToml } from "../reading/toml";
import { entriesAt, listAt, textAt, valueAt } from "../reading/values";
import type { Launch } from "../task";
import type { Agent, Environment, Skill, BlockingSetting } from "./agent";
import { cachedPlugins, codexSkillsIn, skillsUnder } from "./codexSkills";
import { distinct, indexByName, settingsReader } from "./skillFiles";

/** Codex unpacks these at its first start. Once it has, the folder itself is the truth. */
const BUNDLED = ["imagegen", "openai-docs", "plugin-creator", "review-agent", "skill-creator", "skill-installer"];

const readConfig = settingsReader(parseToml);

export const codexHome = (machine: Machine): string => configuredFolder(machine, machine.env.CODEX_HOME, ".codex");

/** Turns off the skills that `[[skills.config]]` names by path or name. The last entry for a skill wins. */
function applySwitches(machine: Machine, configs: readonly SavedRecord[], skills: readonly Skill[]): Skill[] {
  const switches = new Map<string, BlockingSetting | undefined>();
  for (const config of configs.toReversed())
    listAt(config.value, "skills", "config").forEach((entry, index) => {
      const path = textAt(entry, "path");
      const key = path
        ? machine.realPath(resolvePath(machine, machine.path.dirname(config.source.file), path))
        : textAt(entry, "name");
      const at = originAt(config, "skills", "config", index, "enabled");
      switches.set(key ?? "", valueAt(entry, "enabled") === false ? { setting: "enabled = false", at } : undefined);
    });
  return skills.map((skill) => {
    const disabled = switches.has(skill.path) ? switches.get(skill.path) : switches.get(skill.name);
    return disabled ? { ...skill, disabled } : skill;
  });
}

function sandboxOf(
  machine: Machine,
  launch: Launch,
  home: string,
  setting: (...keys: string[]) => unknown,
): Pick<Environment, "permissions" | "noWrites" | "noNetwork"> {
  const mode = launch.permissionMode ?? (setting("default_permissions") ? "unknown" : textAt(setting("sandbox_mode")));
  if (mode === undefined && launch.headless) {
    const unset = (effect: string) => ({
      reason: `no sandbox is chosen, and codex exec then allows ${effect}`,
      certain: false,
    });
    return {
      permissions: "Codex's default sandbox",
      noWrites: unset("writes only in a trusted project"),
      noNetwork: unset("no network"),
    };
  }
  const network = (launch.network ?? setting("sandbox_workspace_write", "network_access")) === true;
  const offline = mode === "read-only" || (mode === "workspace-write" && !network);
  const rules = children(machine, machine.path.join(home, "rules")).map(
    (file) => readIfPossible(machine, file)?.text ?? "",
  );
  // An allow rule, or a reviewer that approves by itself, lets a command out of the sandbox.
  const certain =
    !rules.some((text) => text.includes('"allow"')) && (setting("approvals_reviewer") ?? "user") === "user";
  return {
    permissions: mode === undefined ? "the app's default sandbox" : `sandbox ${mode}${offline ? ", no network" : ""}`,
    noWrites: mode === "read-only" ? { reason: "its sandbox is read-only", certain } : undefined,
    noNetwork: offline ? { reason: `its ${mode} sandbox has no network access`, certain } : undefined,
  };
}

export const codex: Agent = {
  title: "Codex",
  sigil: "$",
  foreignTools: /\b(TodoWrite|WebFetch|AskUserQuestion|NotebookEdit|MultiEdit)\b/,
  environment(machine, launch, site) {
    const { path } = machine;
    const home = launch.agentHome ?? codexHome(machine);
    const projects = projectFolders(machine, site.folder);
    const config = readConfig(machine, [
      ...projects.map((folder) => path.join(folder, ".codex", "config.toml")).filter(site.sees),
      ...(launch.profile ? [path.join(home, `${launch.profile}.config.toml`)] : []),
      path.join(home, "config.toml"),
      "/etc/codex/config.toml",
    ]);
    const layers = config.records.flatMap(({ value }) => [
      valueAt(value, "profiles", launch.profile ?? textAt(value, "profile") ?? ""),
      value,
    ]);
    const setting = (...keys: string[]) =>
      layers.map((layer) => valueAt(layer, ...keys)).find((value) => value !== undefined);
    const enabled = (table: string) =>
      layers.flatMap((layer) => entriesAt(layer, table)).filter(([key]) => setting(table, key, "enabled") !== false);

    const system = path.join(home, "skills", ".system");
    const ownRoots = [
      path.join(machine.home, ".agents", "skills"),
      path.join(home, "skills"),
      system,
      "/etc/codex/skills",
    ];
    const projectRoots = projects
      .flatMap((folder) => [".agents", ".codex"].map((name) => path.join(folder, name, "skills")))
      .filter((root) => !ownRoots.includes(root));
    const cached = cachedPlugins(machine, home);
    const plugins = cached.filter(({ key }) => setting("plugins", key) !== undefined);
    const filesIn = (roots: string[]) => flatMap(roots, (root) => codexSkillsIn(machine, root));
    const pluginSkills = plugins.flatMap(({ key, skills }) => {
      const record = config.records.find(({ value }) => valueAt(value, "plugins", key, "enabled") !== undefined);
      const off = record && setting("plugins", key, "enabled") === false;
      const disabled = off
        ? { setting: "enabled = false", at: originAt(record, "plugins", key, "enabled") }
        : undefined;
      return filesIn([skills]).map(({ skill }) => ({ ...skill, disabled }));
    });
    const local = [...filesIn(projectRoots).filter(({ file }) => site.sees(file)), ...filesIn(ownRoots)].map(
      ({ skill }) => skill,
    );
    const skills = applySwitches(machine, config.records, distinct([...local, ...pluginSkills]));

    // `$name` also addresses a plugin or an app, and an account can switch those on without the configuration.
    const pluginNames = [...enabled("plugins"), ...enabled("apps")].map(([key]) => key.replace(/@.*/, ""));
    const unseen = new Set([
      ...pluginNames.filter((name) => !plugins.some((plugin) => plugin.name === name)),
      ...cached
        .filter((plugin) => !plugins.includes(plugin))
        .flatMap(({ name, skills }) => [name, ...filesIn([skills]).map(({ skill }) => skill.name.replace(/.*:/, ""))]),
    ]);
    const servers = enabled("mcp_servers").flatMap(([name, server]) => [name, textAt(server, "url") ?? name]);
    return {
      skills,
      named: indexByName(skills),
      supplies: (name) =>
        unseen.has(name.replace(/:.*/, ""))
          ? "unseen"
          : pluginNames.includes(name) || (BUNDLED.includes(name) && !isFolder(machine, system))
            ? "built-in"
            : undefined,
      lookedIn: [...projectRoots.slice(0, 2), ...ownRoots.filter((root) => root !== system), ...projectRoots.slice(2)],
      instructions: [home, ...projects.toReversed()].flatMap(
        (folder) =>
          ["AGENTS.override.md", "AGENTS.md"]
            .map((name) => path.join(folder, name))
            .find((file) => isFile(machine, file) && (folder === home || site.sees(file))) ?? [],
      ),
      servers: new Set([...servers, ...pluginNames]),
      moreServers:
        config.evidenceLimits.length > 0 ||
        plugins.some(({ folder }) => isFile(machine, path.join(folder, ".mcp.json"))),
      model: textAt(setting("model")),
      ...sandboxOf(machine, launch, home, setting),
      evidenceLimits: [
        ...config.evidenceLimits,
        ...[...projectRoots, ...ownRoots].flatMap((root) => skillsUnder(machine, root).evidenceLimits),
      ],
    };
  },
};
