import { setTimeout as pause } from "node:timers/promises";

/** Repeats `check` until it stops throwing and returns its result. Past the deadline, its last error is the failure. */
export async function eventually<T>(check: () => T | PromiseLike<T>, timeout = 90_000): Promise<T> {
  const deadline = Date.now() + timeout;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(50);
    }
  }
}
