// Plays the agents of "Try a Run". Its edits are scripted; the run that judges them, and sends them back, is the real one.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as pause } from "node:timers/promises";

const FORMATS = "src/formats.js";
const STRAY = "src/csv/icon.svg";

/** Each waits its seconds first, so that a person can follow the board. */
type Step = readonly [seconds: number, says: string, does?: () => void];

const write = (seconds: number, path: string, content: string): Step => [
  seconds,
  `Writing ${path}`,
  () => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  },
];

const linger = (seconds: number): Step => [seconds, "Done"];

/** Adds to the one line of the shared file. After a conflict, this keeps the formats of both sides. */
function addFormat(seconds: number, format: string): Step {
  const formats = new Set([...(readFileSync(FORMATS, "utf8").match(/"\w+"/g) ?? []), `"${format}"`]);
  return write(seconds, FORMATS, `export const formats = [${[...formats].join(", ")}];\n`);
}

function exporter(format: string, lastPause: number): Step[] {
  if (readFileSync(FORMATS, "utf8").includes("<<<<<<<"))
    return [[1, `Resolving the conflict in ${FORMATS}`], addFormat(2, format), linger(1)];
  const code = `export const name = "orders.${format}";\n`;
  return [write(1, `src/${format}/export.js`, code), addFormat(11, format), linger(lastPause)];
}

function button(brief: string): Step[] {
  const icon = '<svg viewBox="0 0 16 16"><path d="M8 2v9M4 7l4 4 4-4"/></svg>\n';
  if (existsSync(STRAY) && brief.includes("outside its scope"))
    return [[1, `Taking ${STRAY} back`, () => rmSync(STRAY)], write(0, "src/button/icon.svg", icon), linger(1)];
  return [write(1, "src/button/button.js", 'export const label = "Export";\n'), write(2, STRAY, icon), linger(6)];
}

const SCRIPTS = new Map<string | undefined, (brief: string) => Step[]>([
  ["csv", () => exporter("csv", 8)],
  ["pdf", () => exporter("pdf", 10)],
  ["button", button],
  ["guide", () => [write(1, "docs/export.md", "# Export\n\nChoose Export, then CSV or PDF.\n"), linger(2)]],
  ["tests", () => [write(1, "test/export.test.js", 'import "../src/formats.js";\n'), linger(3)]],
]);

console.log("This is OrchPlan's scripted stand-in. It is no agent, and calls no model.");
const steps = SCRIPTS.get(process.env.ORCHPLAN_TASK)?.(await text(process.stdin));
if (!steps) {
  console.log("It has no script for this task.");
  process.exitCode = 1;
}
for (const [seconds, says, does] of steps ?? []) {
  await pause(seconds * 1000);
  console.log(says);
  does?.();
}
