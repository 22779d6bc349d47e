// The registry. A new format is a reader, and its entry in one of the two lists below.
import { series } from "../../base/text/words";
import type { FolderFormat, Format, FormatDescription } from "./format";
import { backlog } from "./backlog";
import { cursor } from "./cursor";
import { gsd } from "./gsd";
import { headings } from "./headings";
import { beads } from "./issues/beads";
import { slices } from "./issues/slices";
import { kiro } from "./kiro";
import type { TaskList } from "./taskList";
import { openSpec } from "./openSpec";
import { planNotes } from "./planNotes";
import { ralph } from "./ralph";
import { select } from "./selectFormat";
import { specKit } from "./specKit";
import { steps } from "./steps";
import { taskMaster } from "./taskMaster";

/** Of those that a file's path does not suggest, the first that knows its content reads it. */
export const fileFormats: readonly Format[] = [
  cursor,
  specKit,
  kiro,
  ralph,
  taskMaster,
  beads,
  slices,
  openSpec,
  headings,
  steps,
];

export const folderFormats: readonly FolderFormat[] = [gsd, backlog];

export const formats: readonly FormatDescription[] = [select, ...fileFormats, ...folderFormats, planNotes];

export function formatOf({ kind }: Pick<TaskList, "kind">): FormatDescription {
  const format = formats.find((each) => each.kind === kind);
  if (!format) throw new Error(`The format "${kind}" is not in the registry.`);
  return format;
}

/** The labels of the formats that hold tasks. */
export const formatLabels = (): string[] => formats.filter(({ traits }) => !traits.isContext).map(({ label }) => label);

const labels = formats.map(({ label }) => label);

export const FORMAT_NAMES = `the formats ${series(labels, "and", Infinity)}`;

/** Where the tools keep their files. Any other markdown may hold a list too. */
export const PLAN_GLOBS: readonly string[] = formats.flatMap(({ globs }) => globs);
