import { unique } from "../../base/collections";
import { series } from "../../base/text/words";
import { configuredFolder, isFile, projectFolders, subfolders } from "../files";
import type { Machine } from "../machine";
import { parseJson } from "../reading/json";
import { originAt, type SavedRecord } from "../reading/record";
import { entriesAt, listAt, textAt, textsAt, valueAt } from "../reading/values";
import type { Launch } from "../task";
import type { Agent, Environment, Restriction, Skill } from "./agent";
import { BUILT_IN, claudeSkillsIn } from "./claudeSkills";
import { trustIn } from "./claudeTrust";
import { distinct, indexByName, settingsReader } from "./skillFiles";

const MANAGED = new Map([
  ["darwin", "/Library/Application Support/ClaudeCode"],
  ["win32", "C:\\Program Files\\ClaudeCode"],
]);

const readSettings = settingsReader(parseJson);

export const claudeHome = (machine: Machine): string =>
  configuredFolder(machine, machine.env.CLAUDE_CONFIG_DIR, ".claude");

const holderOf = (settings: readonly SavedRecord[], ...keys: string[]): SavedRecord | undefined =>
  settings.find(({ value }) => valueAt(value, ...keys) !== undefined);

function withOverride(skill: Skill, settings: readonly SavedRecord[]): Skill {
  const record = holderOf(settings, "skillOverrides", skill.name);
  const value = textAt(record?.value, "skillOverrides", skill.name);
  if (!record || (value !== "off" && value !== "user-invocable-only")) return skill;
  const override = { setting: `skillOverrides: "${value}"`, at: originAt(record, "skillOverrides", skill.name) };
  return value === "off" ? { ...skill, disabled: override } : { ...skill, explicitOnly: () => override };
}

function pluginsOf(
  machine: Machine,
  home: string,
  settings: readonly SavedRecord[],
): { name: string; skills: Skill[] }[] {
  const [installed] = readSettings(machine, [machine.path.join(home, "plugins", "installed_plugins.json")]).records;
  const keys = [
    ...entriesAt(installed?.value, "plugins"),
    ...settings.flatMap(({ value }) => entriesAt(value, "enabledPlugins")),
  ];
  return [...new Set(keys.map(([key]) => key))].map((key) => {
    const [name = key, marketplace = ""] = key.split("@");
    const entry = valueAt(installed?.value, "plugins", key);
    const folder =
      textAt(listAt(entry)[0] ?? entry, "installPath") ??
      subfolders(machine, machine.path.join(home, "plugins", "cache", marketplace, name)).at(-1);
    const record = holderOf(settings, "enabledPlugins", key);
    const off = record && valueAt(record.value, "enabledPlugins", key) === false;
    const disabled = off
      ? { setting: "enabledPlugins: false", at: originAt(record, "enabledPlugins", key) }
      : undefined;
    return {
      name,
      skills: folder ? claudeSkillsIn(machine, folder, name).map((skill) => ({ ...skill, disabled })) : [],
    };
  });
}

function permissionsOf(
  launch: Launch,
  settings: readonly SavedRecord[],
  untrusted: readonly SavedRecord[],
): Pick<Environment, "permissions" | "noWrites" | "noNetwork"> {
  const rules = (kind: string, records: readonly SavedRecord[]) =>
    records.flatMap(({ value }) => textsAt(value, "permissions", kind));
  const trusted = settings.filter((record) => !untrusted.includes(record));
  const allowed = [...(launch.allowedTools ?? []), ...rules("allow", trusted)];
  const denied = [...(launch.deniedTools ?? []), ...rules("deny", settings)];
  const mode =
    launch.permissionMode ??
    textAt(holderOf(settings, "permissions", "defaultMode")?.value, "permissions", "defaultMode") ??
    "default";
  const restriction = (tools: string[], granted: boolean): Restriction | undefined => {
    const able = unique([...tools, "Bash"]);
    if (launch.availableTools?.every((tool) => !able.includes(tool)))
      return { reason: `--tools gives it none of ${series(able)}`, certain: true };
    if (tools.every((tool) => denied.includes(tool) || denied.includes("*")))
      return { reason: `${tools.join(" and ")} are denied`, certain: true };
    const asks =
      ["default", "manual", "acceptEdits", "dontAsk"].includes(mode) &&
      (launch.headless === true || mode === "dontAsk");
    const isUsable = (rule: string) => [...able, "WebSearch", "mcp__"].some((tool) => rule.startsWith(tool));
    if (granted || !asks || allowed.some(isUsable)) return undefined;
    if (rules("allow", untrusted).some(isUsable))
      return { reason: "Claude ignores the project's allow rules until you trust its folder", certain: true };
    return {
      reason: `no rule allows ${tools.join(" or ")}, and nobody is there to approve`,
      certain: launch.allowedTools !== undefined,
    };
  };
  return {
    permissions: `permission mode ${mode}`,
    noWrites:
      mode === "plan"
        ? { reason: "its permission mode is plan", certain: true }
        : restriction(["Edit", "Write"], mode === "acceptEdits"),
    noNetwork: restriction(["WebFetch", "Bash"], false),
  };
}

export const claude: Agent = {
  title: "Claude",
  sigil: "/",
  foreignTools: /\b(apply_patch|update_plan|spawn_agent|view_image)\b/,
  environment(machine, launch, site) {
    const { path } = machine;
    const home = launch.agentHome ?? claudeHome(machine);
    const managed = MANAGED.get(machine.platform) ?? "/etc/claude-code";
    const projects = projectFolders(machine, site.folder);
    const inProjects = (...names: string[]) =>
      projects.flatMap((folder) => names.map((name) => path.join(folder, name)));
    const ifLoaded = (source: string, paths: string[]) =>
      launch.settingSources?.includes(source) === false ? [] : paths;
    const { records: settings, evidenceLimits } = readSettings(machine, [
      path.join(managed, "managed-settings.json"),
      ...inProjects(
        ...ifLoaded("local", [".claude/settings.local.json"]),
        ...ifLoaded("project", [".claude/settings.json"]),
      ),
      ...ifLoaded("user", [path.join(home, "settings.json")]),
    ]);

    const local = !launch.withoutLocalSkills;
    const ownRoots = local ? [path.join(managed, ".claude"), ...ifLoaded("user", [home])] : [];
    const projectRoots = local ? ifLoaded("project", inProjects(".claude")) : [];
    const lentRoots = ifLoaded("project", launch.extraFolders?.map((folder) => path.join(folder, ".claude")) ?? []);
    const skillsIn = (roots: string[]) => roots.flatMap((root) => claudeSkillsIn(machine, root));
    const plugins = local ? pluginsOf(machine, home, settings) : [];
    const files = [
      ...skillsIn(ownRoots),
      ...skillsIn(projectRoots).filter((skill) => site.sees(skill.path)),
      ...skillsIn(lentRoots),
    ];
    const skills = [...files.map((skill) => withOverride(skill, settings)), ...plugins.flatMap(({ skills }) => skills)];
    const named = indexByName(skills);

    const accounts = [path.join(home, ".claude.json"), path.join(machine.home, ".claude.json")];
    const trust = site.folder ? trustIn(machine, readSettings(machine, accounts).records, site.folder) : undefined;
    const projectSettings = inProjects(".claude/settings.json");
    const untrusted = settings.filter(({ source }) => trust && !trust.own && projectSettings.includes(source.file));
    const serverLists = readSettings(machine, [...accounts, ...inProjects(".mcp.json")]).records.flatMap(
      ({ value }) => [value, ...projects.map((folder) => valueAt(value, "projects", folder))],
    );
    return {
      skills: distinct(skills),
      // The first place that has the name wins, so a name is never ambiguous.
      named: (name) =>
        (BUILT_IN.has(name) ? named(name).filter((skill) => skill.name === name) : named(name)).slice(0, 1),
      supplies(name) {
        if (BUILT_IN.has(name)) return "built-in";
        const [prefix, rest] = name.split(":");
        const unread = plugins.some((plugin) => plugin.name === prefix && plugin.skills.length === 0);
        return name.startsWith("mcp__") || (rest && (unread || prefix === "anthropic-skills")) ? "unseen" : undefined;
      },
      lookedIn: [...ownRoots.slice(1), ...projectRoots, ...lentRoots].map((root) => path.join(root, "skills")),
      instructions: [
        path.join(home, "CLAUDE.md"),
        ...inProjects("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md").filter(site.sees),
      ].filter((file) => local && isFile(machine, file)),
      servers: new Set(serverLists.flatMap((list) => entriesAt(list, "mcpServers").map(([name]) => name))),
      // The app adds its account's connectors.
      moreServers: !launch.headless || plugins.length > 0,
      model: textAt(holderOf(settings, "model")?.value, "model"),
      // A run with --print shows no dialog.
      asksForTrust: trust?.withheld && (!launch.headless || launch.inBackground),
      ...permissionsOf(launch, settings, untrusted),
      evidenceLimits,
    };
  },
};
