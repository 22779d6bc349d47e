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

/** The commands, aliases and skills that come with Claude Code. They are in its executable, and in no file. */
export const BUILT_IN = new Set(
  `add-dir advisor agents allowed-tools android app artifacts auto-mode-setup autocompact autofix-pr background
  batch bg branch btw bug cd checkpoint checkup chrome claude-api clear code-review color compact config context
  continue copy cost dataviz debug deep-research design-login design-sync desktop diff doctor effort exit export
  fast feedback fewer-permission-prompts focus fork goal heapdump help hooks ide import init insights
  install-github-app install-slack-app ios keybindings list-agents login logout loop mcp memory mobile model new
  passes permissions plan plugin powerup pr-comments privacy-settings proactive quit radio rc recap release-notes
  reload-plugins reload-skills remote-control remote-env rename reset resume review rewind routines run
  run-skill-generator sandbox schedule scroll-speed security-review settings setup-bedrock setup-vertex share
  simplify skills stats status statusline stickers stop subtask tasks team-onboarding teleport terminal-setup
  theme tui ultraplan ultrareview undo update-config upgrade usage usage-credits verify vim voice web-setup
  workflows output-style plugin-authoring workflow-authoring workflow-launch-exec`.split(/\s+/),
);
