import type { Member } from "../format";
import { normalizeId } from "../model";
import { idOfPlan, numbersOf } from "./names";
import type { PlanFile } from "./planFile";

export interface PhasePlan {
  readonly file: Member<PlanFile>;
  readonly id: string;
  /** The id as the file's name spells it. */
  readonly label: string;
}

/** The plans of one phase, and the names by which GSD finds them. */
export class Phase {
  /** Superseded ones too. */
  readonly plans: readonly PhasePlan[];
  private readonly byName: ReadonlyMap<string, PhasePlan>;

  constructor(
    files: readonly Member<PlanFile>[],
    readonly folder: string,
  ) {
    this.plans = files.map((file) => {
      const label = idOfPlan(file.path, folder);
      return { file, label, id: normalizeId(label) };
    });
    const byShortName = this.plans.map((plan) => [numbersOf(plan.id)?.short ?? plan.id, plan] as const);
    this.byName = new Map([...byShortName, ...this.plans.map((plan) => [plan.id, plan] as const)]);
  }

  planNamed(reference: string): PhasePlan | undefined {
    return this.byName.get(normalizeId(reference));
  }

  /** The plans that someone may mean who writes `1`, `2-1` or `plan-01`. */
  plansNumberedLike(reference: string): PhasePlan[] {
    const numbersIn = (text: string): string => `-${text.match(/\d+/g)?.map(Number).join("-") ?? "?"}`;
    const wanted = numbersIn(reference);
    return this.plans.filter(({ id }) => wanted !== "-?" && numbersIn(numbersOf(id)?.short ?? id).endsWith(wanted));
  }
}
