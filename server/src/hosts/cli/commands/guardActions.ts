import { Refusal } from "../../../base/refusal";
import { type AgentName, installGuard, uninstallGuard } from "../../guard/install";
import { guardEdit } from "../../guard/main";
import { requireWorktree } from "../../runs/openRun";
import { type FormatFlag, printResult } from "../printResult";

export interface GuardFlags extends FormatFlag {
  readonly install?: AgentName;
  readonly uninstall?: AgentName;
  readonly project?: boolean;
}

export async function guard(flags: GuardFlags): Promise<void> {
  const agent = flags.install ?? flags.uninstall;
  if (agent === undefined && flags.project) throw new Refusal("--project goes with --install or --uninstall.");
  if (agent === undefined) return guardEdit();
  const place = { agent, project: flags.project ? requireWorktree(".").top : undefined };
  const change = await (flags.install ? installGuard(place) : uninstallGuard(place));
  printResult(flags, change, ({ file, changed, command }) => {
    if (command === undefined) return changed ? `Took the hook out of ${file}.` : `${file} has no such hook.`;
    return changed ? `Added a hook to ${file}. Before each edit it runs: ${command}` : `${file} has the hook already.`;
  });
}
