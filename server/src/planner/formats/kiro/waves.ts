import { appendTo, groupBy } from "../../../base/collections";
import type { Line } from "../markdownLines";
import type { SourceTask } from "../model";
import type { Stage } from "../stages";
import { fieldOf, idOf, parseJson, type Value } from "../tree";

export interface Leaf {
  readonly task: SourceTask;
  /** Its own id, then those of the groups that hold it. */
  readonly ids: readonly string[];
  /** It has the `(P)` that some generators of these files write. */
  readonly markedParallel: boolean;
}

export interface Wave {
  readonly ids: readonly string[];
  readonly isSequential: boolean;
}

/** The waves of the last JSON block that has any. */
export function readWaves(text: string, lines: readonly Line[]): Wave[] | undefined {
  const fenced = lines.filter(({ fence, fenceEdge }) => !fenceEdge && /^(jsonc?)?$/i.test(fence?.language ?? "none"));
  const block = [...groupBy(fenced, ({ fence }) => fence).values()].findLast(
    ([first, ...rest]) =>
      first?.indent === 0 &&
      first.text.startsWith("{") &&
      [first, ...rest].some((line) => /"waves"\s*:/.test(line.text)),
  );
  if (!block) return undefined;
  const waves = findWaves(parseJson(text, { start: block[0]?.start ?? 0, end: block.at(-1)?.end ?? 0 }));
  return childrenOf(waves).map((wave) => ({
    ids: childrenOf(wave.items ? wave : ["tasks", "taskIds", "task_ids"].map((key) => fieldOf(wave, key)).find(Boolean))
      .flatMap((entry) => idOf(fieldOf(entry, "id") ?? entry) ?? [])
      .flatMap(({ value }) => /\d+(?:\.\d+)*[a-z]?/.exec(value)?.[0] ?? []),
    isSequential: fieldOf(wave, "parallel")?.text === "false",
  }));
}

const childrenOf = (value: Value | undefined): readonly Value[] => value?.items ?? [...(value?.fields?.values() ?? [])];

const findWaves = (root: Value): Value | undefined =>
  [root, ...childrenOf(root)].map((value) => fieldOf(value, "waves")).find(Boolean);

/**
 * The waves, with each task that they leave out (a checkpoint, usually) placed after all that stands above it in the
 * file. Without waves that is the order of the file. A group that a wave names is one lane: its tasks keep their order.
 */
export function stagesOf(leaves: readonly Leaf[], waves: readonly Wave[]): Stage[] {
  const waveOf = new Map<string, number>();
  waves.forEach(({ ids }, index) => ids.forEach((id) => waveOf.set(id, waveOf.get(id) ?? index)));
  const lanes = waves.map(() => new Map<string, SourceTask[]>());
  const stagesAfter = new Map<number, SourceTask[][][]>();
  let latest = -1;

  leaves.forEach(({ task, ids, markedParallel }, position) => {
    const named = ids.find((id) => waveOf.has(id)) ?? "";
    const index = waveOf.get(named) ?? -1;
    const wave = lanes[index];
    const previous = leaves[position - 1];
    const joinsPrevious =
      waves.length === 0 && markedParallel && previous?.markedParallel && previous.ids[1] === ids[1];
    if (wave) appendTo(wave, waves[index]?.isSequential ? "" : named, task);
    else if (joinsPrevious) stagesAfter.get(latest)?.at(-1)?.push([task]);
    else appendTo(stagesAfter, latest, [[task]]);
    latest = Math.max(latest, index);
  });
  return [
    ...(stagesAfter.get(-1) ?? []),
    ...lanes.flatMap((wave, index) => [[...wave.values()], ...(stagesAfter.get(index) ?? [])]),
  ];
}
