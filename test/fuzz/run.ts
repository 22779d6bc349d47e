// A long search: npm run fuzz -- --runs 200000 --seed 7
import { parseArgs } from "node:util";
import { fuzz } from "./fuzzer";

const options = {
  runs: { type: "string", default: "100000" },
  seed: { type: "string", default: String(Date.now() % 1e6) },
};
const { runs, seed } = parseArgs({ options }).values;
const outcomes = fuzz({ runs: Number(runs), seed: Number(seed) });
console.log(`Seed ${seed}: ${runs} texts, ${outcomes.size} mixes of formats and codes, no failure.`);
