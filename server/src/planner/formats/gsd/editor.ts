import { type Edit, replace } from "../../../base/text/edit";
import { frontMatterEditor } from "../frontMatterEditor";
import type { ListEditor, SourceTask } from "../model";
import { shifted } from "../sourceMap";
import type { Phase, PhasePlan } from "./phase";

export function phaseEditor(phase: Phase, plans: ReadonlyMap<SourceTask, PhasePlan>): ListEditor {
  const editor = frontMatterEditor({
    key: "depends_on",
    of(task) {
      const file = plans.get(task)?.file;
      return file?.parsed && { file, entries: file.parsed.dependsOn };
    },
    spell: (id) => phase.planNamed(id)?.label ?? id,
  });
  return {
    ...editor,
    addDependency: (task, id) => [...editor.addDependency(task, id), ...laterWaves(phase, plans.get(task), id)],
  };
}

/** GSD wants a plan's `wave` above those of its dependencies, so a new one can move the plan and all that follow it. */
function laterWaves(phase: Phase, first: PhasePlan | undefined, id: string): Edit[] {
  const dependency = phase.planNamed(id);
  const waves = new Map<PhasePlan, number>();
  const waveOf = (plan: PhasePlan): number => waves.get(plan) ?? Number(plan.file.parsed?.wave?.value);
  const moves: [PhasePlan, PhasePlan][] = first && dependency ? [[first, dependency]] : [];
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
