// All that a run does with git. Every function can be repeated after a kill at any point.
export { branchOfCheckout, chooseBase, requireBaseTip, switchToNewBranch, tipOf } from "./branches";
export { readLandings } from "./landed/landings";
export { withLock } from "./locks";
export { checkBase, type CheckedStack, checkStack, type CheckTerms, type Verdict } from "./queue/check";
export { inScratchCheckout, removeQueueCheckout, warmQueueCheckout } from "./queue/checkout";
export { type Publication, publish } from "./queue/publish";
export { type CheckedReverts, checkReverts, type LandedTask } from "./queue/reverts";
export type { StackEntry } from "./queue/stack";
export type { Repository, Shell, ShellResult, Site, TaskView } from "./site";
export { type SuggestedCommands, suggestedCommands } from "./suggestions";
export { requireUsableGit } from "./usable";
export type { StatusCache } from "./work/inspect";
export { claimWorktree, type Preparation, type Prepared, prepareWork } from "./work/prepare";
export { diffBetween, diffOfWork, readWork, uncommittedFiles, watchCheckout, type WorkToRead } from "./work/read";
export { type Removal, removeWork } from "./work/remove";
export { type Sealing, sealWork } from "./work/seal";
export { environmentOf } from "./worktrees/setup";
