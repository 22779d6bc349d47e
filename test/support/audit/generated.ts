import fc from "fast-check";

/** `usual` nine times in ten, so that an input with many parts is still valid about as often as not. */
export const often = (usual, rare) => fc.oneof({ arbitrary: usual, weight: 9 }, { arbitrary: rare, weight: 1 });

/** The same inputs in every run. ORCHPLAN_SEED gives others, and ORCHPLAN_SCALE so many times more. */
export const samples = (arbitrary, count) =>
  fc.sample(arbitrary, {
    seed: Number(process.env.ORCHPLAN_SEED ?? 7),
    numRuns: count * Number(process.env.ORCHPLAN_SCALE ?? 1),
    unbiased: true,
  });

/** One of several options, each as the words that a space parts it into. */
export const spelled = (...options) => fc.constantFrom(...options.map((option) => option.split(" ")));
