// The agent of `replay.ts`. It writes what a real agent wrote for its task, and claims the files outside its scope.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

const { REPLAY_EDITS, REPLAY_ORCHPLAN, ORCHPLAN_TASK } = process.env;
const edits = JSON.parse(readFileSync(REPLAY_EDITS, "utf8"))[ORCHPLAN_TASK] ?? [];

// After a conflict, this also takes the markers out.
for (const { path, mode, blob } of edits) {
  rmSync(path, { force: true });
  if (!blob) continue;
  const content = execFileSync("git", ["cat-file", "blob", blob], { maxBuffer: 2 ** 28 });
  mkdirSync(dirname(path), { recursive: true });
  if (mode === "120000") symlinkSync(content, path);
  else writeFileSync(path, content, { mode: parseInt(mode, 8) });
}

const verified = spawnSync(process.execPath, [REPLAY_ORCHPLAN, "verify", "--format=json"], { encoding: "utf8" });
const { allowed, strays } = JSON.parse(verified.stdout);
const hasChanges = allowed.length + strays.length > 0;
console.log(hasChanges ? "These are all the edits that the plan's commits made." : "The plan's commits left no edit.");
for (const { path } of strays) console.log(`Needs: \`${path}\` - the plan's commits changed it`);
console.log(`Outcome: ${hasChanges ? "done" : "unchanged"}`);
