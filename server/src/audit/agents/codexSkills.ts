// What is accepted here is what the real Codex lists; a test compares the two.
import { memoized } from "../../base/memo";
import { readIfPossible, subfolders } from "../files";
import type { Machine, Source } from "../machine";
import { parseJson } from "../reading/json";
import type { Origin } from "../reading/passage";
import { listAt, textAt } from "../reading/values";
import { parseYaml } from "../reading/yaml";
import type { Skill } from "./agent";
import { folderNameOf, markdownUnder, readSkillFile, settingsReader, SKILL_FILE } from "./skillFiles";

const SEARCH_DEPTH = 6;
const NAME_LENGTH = 64;

const readManifests = settingsReader(parseJson);

const manifestIn = (machine: Machine, folder: string): unknown =>
  readManifests(
    machine,
    [".codex-plugin", ".claude-plugin"].map((kind) => machine.path.join(folder, kind, "plugin.json")),
  ).records[0]?.value;

/** A skill anywhere under a plugin's manifest takes the plugin's name as a prefix. */
const prefixIn = memoized((machine: Machine, folder: string): string => {
  const plugin = textAt(manifestIn(machine, folder), "name");
  const parent = machine.path.dirname(folder);
  return plugin ? `${plugin}:` : parent === folder ? "" : prefixIn(machine, parent);
});

function faultOf({ source, front }: ReturnType<typeof readSkillFile>, name: string): string | undefined {
  if (!source) return undefined;
  if (source.hasByteOrderMark) return "it starts with a byte-order mark";
  if (!front) return "it does not start with front matter between two lines of ---";
  if (front.fault) return `its front matter is not valid YAML (${front.fault})`;
  if (!textAt(front.fields, "description")?.trim()) return "its front matter has no description in text";
  if (textAt(front.fields, "metadata")) return "its metadata is text, not a mapping";
  return name.length > NAME_LENGTH ? `its name is longer than ${NAME_LENGTH} characters` : undefined;
}

function found(source: Source, text: string): Origin {
  const start = Math.max(0, source.text.indexOf(text));
  return { source, start, end: Math.min(source.text.length, start + text.length) };
}

const interfaceOf = memoized((machine: Machine, folder: string): { source: Source; value: unknown } | undefined => {
  const source = readIfPossible(machine, machine.path.join(folder, "agents", "openai.yaml"));
  // If it does not parse, Codex loads the skill without it.
  return source && { source, value: parseYaml(source.text).fields };
});

function codexSkill(machine: Machine, file: string): Skill {
  const read = readSkillFile(machine, file);
  const folder = machine.path.dirname(read.path);
  const written =
    textAt(read.front?.fields, "name") ??
    (read.front?.fields ? undefined : read.source?.text.match(/^name: *([\w-]+)/m)?.[1]);
  const name = written?.trim().replace(/\s+/g, " ") ?? folderNameOf(machine, read.path);
  return {
    ...read,
    name: prefixIn(machine, folder) + name,
    fault: read.fault ?? faultOf(read, name),
    explicitOnly() {
      const { source, value } = interfaceOf(machine, folder) ?? {};
      const key = "allow_implicit_invocation";
      return source && /^false$/i.test(textAt(value, "policy", key) ?? "")
        ? { setting: `${key}: false`, at: found(source, key) }
        : undefined;
    },
    servers() {
      const { source, value } = interfaceOf(machine, folder) ?? {};
      return listAt(value, "dependencies", "tools").flatMap((tool) => {
        const server = textAt(tool, "type")?.toLowerCase() === "mcp" ? textAt(tool, "value") : undefined;
        return source && server ? [{ name: server, url: textAt(tool, "url"), at: found(source, server) }] : [];
      });
    },
  };
}

export const skillsUnder = (machine: Machine, root: string) => markdownUnder(machine, root, SEARCH_DEPTH, SKILL_FILE);

export const codexSkillsIn = memoized((machine: Machine, root: string) =>
  skillsUnder(machine, root).files.map((file) => ({ file, skill: codexSkill(machine, file) })),
);

export interface Plugin {
  readonly name: string;
  /** `name@marketplace`, as the configuration has it. */
  readonly key: string;
  readonly folder: string;
  readonly skills: string;
}

/** The newest cached version of each plugin. */
export const cachedPlugins = memoized((machine: Machine, home: string): Plugin[] =>
  subfolders(machine, machine.path.join(home, "plugins", "cache"))
    .flatMap((marketplace) => subfolders(machine, marketplace))
    .flatMap((plugin) => {
      const versions = subfolders(machine, plugin).sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
      const folder = versions.find((version) => machine.path.basename(version) === "local") ?? versions.at(-1);
      if (folder === undefined) return [];
      const name = machine.path.basename(plugin);
      const skills = machine.path.resolve(folder, textAt(manifestIn(machine, folder), "skills") ?? "skills");
      return [{ name, key: `${name}@${folderNameOf(machine, plugin)}`, folder, skills }];
    }),
);
