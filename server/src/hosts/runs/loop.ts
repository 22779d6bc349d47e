// Carries effects out. All that it knows is in the journal and in git, so a new one goes on where a killed one stood.
import { setMaxListeners } from "node:events";
import { watch } from "node:fs";
import { Refusal } from "../../base/refusal";
import { decideAll, type Effect, isOver, type Mandate, nextWakeOf, release, type Situation } from "../../runner";
import type { RunCall } from "./call";
import { carryOutEffect, type EffectContext } from "./effects";
import { Tidier } from "./effects/tidy";
import { recordChosen } from "./record";
import { JOURNAL_FILE } from "./store";

/** People edit the plan, and merge and reset, while it runs. */
const POLL_MS = 1_000;
/** A look reads every idle worktree, which is slow in a large repository, so the pause is at least this many looks long. */
const LOOKS_PER_PAUSE = 10;
const LONGEST_PAUSE_MS = 10_000;

export interface LoopOptions extends Pick<EffectContext, "timeoutMs"> {
  readonly mandate: Mandate;
  /** Stops the agents and their children. Their work stays. */
  readonly signal?: AbortSignal;
  /** Those whose events the call has recorded already. */
  readonly firstEffects?: readonly Effect[];
  /** Called after each round of decisions. */
  readonly onRound?: (situation: Situation) => void | Promise<void>;
}

/** Ends when nothing more can be done, or `signal` stops it. All that the call held is then at rest. */
export async function carryOut(call: RunCall, options: LoopOptions): Promise<void> {
  const loop = new Loop(call, options);
  const watcher = watch(call.run.folder, (_, name) => name === JOURNAL_FILE && loop.wake()).on(
    "error",
    () => undefined,
  );
  try {
    await loop.run();
  } finally {
    watcher.close();
  }
}

class Loop {
  /** A defect in one effect must stop the other agents too, or nobody would be left to land them. */
  private readonly defect = new AbortController();
  private readonly stop: AbortSignal;
  private readonly inFlight = new Set<Promise<void>>();
  private readonly tidier: Tidier;
  private look: Promise<void> | undefined;
  private nextLookAt = Date.now() + POLL_MS;
  private isAwake = false;
  private endSleep: (() => void) | undefined;

  constructor(
    private readonly call: RunCall,
    private readonly options: LoopOptions,
  ) {
    this.stop = AbortSignal.any([this.defect.signal, ...(options.signal ? [options.signal] : [])]);
    setMaxListeners(0, this.stop);
    this.stop.addEventListener("abort", this.wake);
    this.tidier = new Tidier(call, options.mandate);
  }

  readonly wake = (): void => {
    this.isAwake = true;
    this.endSleep?.();
  };

  private readonly fail = (error: unknown): void => this.defect.abort(error);

  async run(): Promise<void> {
    const { call, options } = this;
    await this.keepDeciding().catch(this.fail);
    await Promise.all([...this.inFlight, this.look]);
    await recordChosen(call.run, (journal) => (journal ? release({ journal }, options.mandate.holder) : [])).catch(
      this.fail,
    );
    await this.tidier.atEnd().catch(this.fail);
    this.defect.signal.throwIfAborted();
  }

  private async keepDeciding(): Promise<void> {
    const { call, options } = this;
    const { mandate, timeoutMs, firstEffects = [] } = options;
    const context = { call, mandate, timeoutMs, signal: this.stop };
    for (const effect of firstEffects) this.launch(carryOutEffect(context, effect));
    while (!this.stop.aborted) {
      this.isAwake = false;
      const wasBusy = this.inFlight.size > 0;
      let effects: readonly Effect[] = [];
      await call.change((situation) => {
        // A plan that is saved half typed starts nothing, and stops no agent.
        const decided = call.planRefusal ? { events: [], effects } : decideAll(situation, mandate);
        effects = decided.effects;
        return decided.events;
      });
      if (call.planRefusal && !wasBusy) throw call.planRefusal;
      for (const effect of effects) this.launch(carryOutEffect(context, effect));
      // Worktrees are made and removed one at a time, so the new ones go first.
      for (const tidying of this.tidier.begin()) this.launch(tidying);
      await call.say(...[call.planRefusal?.message, call.plan.keptBecause].filter((text) => text !== undefined));
      const { situation } = call;
      await options.onRound?.(situation);
      if (!wasBusy && this.inFlight.size === 0 && !(this.isAwake as boolean) && isOver(situation, mandate)) return;
      this.lookIfDue();
      if (wasBusy && this.inFlight.size === 0) continue;
      await this.sleep(Math.min(POLL_MS, Date.parse(nextWakeOf(situation) ?? "9999") - Date.now()));
    }
  }

  private launch(work: Promise<void>): void {
    const tracked = work.catch(this.fail).finally(() => {
      this.inFlight.delete(tracked);
      this.wake();
    });
    this.inFlight.add(tracked);
  }

  /** In the background, so that no landing waits for it. */
  private lookIfDue(): void {
    const began = Date.now();
    if (this.look || began < this.nextLookAt) return;
    this.look = this.call
      .askGitAgain()
      .catch((error: unknown) => (error instanceof Refusal ? this.call.say(error.message) : this.fail(error)))
      .catch(this.fail)
      .finally(() => {
        const pause = Math.min(Math.max(POLL_MS, (Date.now() - began) * LOOKS_PER_PAUSE), LONGEST_PAUSE_MS);
        [this.look, this.nextLookAt] = [undefined, Date.now() + pause];
      });
  }

  private async sleep(milliseconds: number): Promise<void> {
    if (this.isAwake) return;
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      [this.endSleep, timer] = [resolve, setTimeout(resolve, milliseconds)];
    });
    clearTimeout(timer);
  }
}
