import { children, readIfPossible, repositoryOf } from "../files";
import type { Owner } from "./owner";

const SCHEDULED = /^\s*schedule:/m;
const STARTS_AGENT = /^[^#\n]*(openai\/codex-action|anthropics\/claude-code|\bcodex exec\b|\bclaude (-p|--print)\b)/m;

/** Scheduled agents in CI. They are named as evidence, and never audited or changed. */
export const hosted: Owner = {
  name: "hosted",
  discover(machine, inventory, workspaces) {
    for (const repository of new Set(workspaces.map((workspace) => repositoryOf(machine, workspace) ?? workspace)))
      for (const file of children(machine, machine.path.join(repository, ".github", "workflows"))) {
        const text = readIfPossible(machine, file)?.text ?? "";
        if (SCHEDULED.test(text) && STARTS_AGENT.test(text))
          inventory.exclude({ id: machine.path.basename(file), reason: "It is hosted: GitHub Actions runs it.", file });
      }
  },
};
