import { type Edit, replace } from "../../../base/text/edit";
import { frontMatterEditor } from "../frontMatterEditor";
import type { ListEditor, SourceTask } from "../model";
import { shifted } from "../sourceMap";
import type { Phase, PhasePlan } from "./phase";

export function phaseEditor(phase: Phase, planOf: (task: SourceTask) => PhasePlan): ListEditor {
  const editor = frontMatterEditor({
    key: "depends_on",
    of: (task) => ({ file: planOf(task).file, entries: planOf(task).file.parsed?.dependsOn ?? [] }),
    spell: (id) => phase.planNamed(id)?.label ?? id,
  });
  return {
    ...editor,
    addDependency(task, id) {
      const edits = planOf(task).file.parsed ? editor.addDependency(task, id) : [];
      return edits.length > 0 ? [...edits, ...laterWaves(phase, planOf(task), phase.planNamed(id))] : [];
    },
  };
}

/** GSD wants a plan's `wave` above those of its dependencies, so a new one can move the plan and all that follow it. */
function laterWaves(phase: Phase, first: PhasePlan, dependency: PhasePlan | undefined): Edit[] {
  const waves = new Map<PhasePlan, number>();
  const waveOf = (plan: PhasePlan): number => waves.get(plan) ?? Number(plan.file.parsed?.wave?.value);
  const moves: [PhasePlan, PhasePlan][] = dependency ? [[first, dependency]] : [];
  // An array's iterator also visits what is added on the way, and the bound ends a cycle.
  for (const [plan, earlier] of moves) {
    if (!(waveOf(plan) <= waveOf(earlier)) || moves.length > 10 * phase.plans.length) continue;
    waves.set(plan, waveOf(earlier) + 1);
    for (const later of phase.plans)
      if (later.file.parsed?.dependsOn.some(({ value }) => phase.planNamed(value) === plan)) moves.push([later, plan]);
  }
  return [...waves].flatMap(([{ file }, wave]) =>
    file.parsed?.wave ? replace(shifted(file.parsed.wave, file.start), String(wave)) : [],
  );
}
