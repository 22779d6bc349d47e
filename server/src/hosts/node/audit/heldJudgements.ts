import { type Examination, isOutdated, type Judgement } from "../../../audit";

/** The judgements of one window, newest first. They are in memory alone, since the audit keeps no store. */
export class HeldJudgements {
  private judgements: readonly Judgement[] = [];

  get all(): readonly Judgement[] {
    return this.judgements;
  }

  /** A task's new judgement replaces its old one. */
  add(judgements: readonly Judgement[]): void {
    const others = this.judgements.filter((old) => !judgements.some(({ task }) => task === old.task));
    this.judgements = [...judgements, ...others];
  }

  forgetOutdated(examination: Examination): void {
    this.judgements = this.judgements.filter((judgement) => !isOutdated(judgement, examination));
  }
}
