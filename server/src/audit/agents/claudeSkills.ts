import { memoized } from "../../base/memo";
import { isFile, subfolders } from "../files";
import type { Machine } from "../machine";
import { textAt } from "../reading/values";
import type { Skill } from "./agent";
import { folderNameOf, markdownUnder, readSkillFile, SKILL_FILE } from "./skillFiles";

const EXPLICIT_ONLY = "disable-model-invocation";
const COMMAND_DEPTH = 4;

/** Claude loads a skill whatever its front matter holds, so none is invalid for that. */
function skillOf(machine: Machine, file: string, name: string): Skill {
  const read = readSkillFile(machine, file);
  const { source, front } = read;
  return {
    ...read,
    name,
    explicitOnly() {
      if (!source || !/^(true|yes|on|1)$/i.test(textAt(front?.fields, EXPLICIT_ONLY) ?? "")) return undefined;
      const start = source.text.indexOf(EXPLICIT_ONLY);
      return { setting: `${EXPLICIT_ONLY}: true`, at: { source, start, end: start + EXPLICIT_ONLY.length } };
    },
  };
}

/** The skills, then the commands, of a `.claude` folder or a plugin. */
export const claudeSkillsIn = memoized((machine: Machine, root: string, plugin?: string): Skill[] => {
  const { path } = machine;
  const prefix = plugin ? `${plugin}:` : "";
  const skills = [path.join(root, "skills"), path.join(root, "skills", "synced")]
    .flatMap((folder) => subfolders(machine, folder))
    .map((folder) => path.join(folder, SKILL_FILE))
    .filter((file) => isFile(machine, file))
    .map((file) => {
      const declared = plugin && textAt(readSkillFile(machine, file).front?.fields, "name");
      return skillOf(machine, file, prefix + (declared ?? folderNameOf(machine, file)));
    });
  const commands = path.join(root, "commands");
  const commandName = (file: string) => file.slice(commands.length + 1, -".md".length).replaceAll(path.sep, ":");
  return [
    ...skills,
    ...markdownUnder(machine, commands, COMMAND_DEPTH).files.map((file) =>
      skillOf(machine, file, prefix + commandName(file)),
    ),
  ];
});

/** Commands and skills that come with Claude Code. They are in its executable, so there is nowhere to read them. */
export const BUILT_IN = new Set(
  `add-dir advisor agents artifacts autocompact autofix-pr background batch branch btw bug chrome claude-api clear
  code-review compact config context copy cost dataviz debug deep-research design-sync diff doctor effort exit export
  fast feedback fewer-permission-prompts fork goal help hooks init insights login logout loop mcp memory model
  permissions plan plugin pr-comments recap release-notes reload-plugins reload-skills remote-control rename resume
  review rewind run run-skill-generator sandbox schedule security-review simplify skills stats status statusline stop
  subtask tasks ultraplan ultrareview update-config usage verify workflows`.split(/\s+/),
);
