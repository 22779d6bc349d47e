import { join } from "node:path";
import { textsUnder } from "./folderPlans";

/** The example of each other tool's format, by path. */
export const EXAMPLES = textsUnder(join(__dirname, "../../examples/other-tools"));

/** The file or folder of each plan among them. */
export const EXAMPLE_PLANS = [
  ".beads/issues.jsonl",
  ".claude/plans/guest-cart.md",
  ".cursor/plans/refunds_4f2a9c1e.plan.md",
  ".kiro/specs/orders/tasks.md",
  ".planning/phases/01-orders",
  ".taskmaster/tasks/tasks.json",
  "SLICES.md",
  "backlog",
  "docs/plans/order-export.md",
  "openspec/changes/add-refunds/tasks.md",
  "prd.json",
  "specs/001-orders/tasks.md",
];
