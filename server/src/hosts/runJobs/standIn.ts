// Plays the agents and the check of "Try a Run". It is scripted; the run that judges it, and sends it back, is the real one.
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as pause } from "node:timers/promises";

const FORMATS = "src/formats.js";
const INDEX = "src/index.js";
const GUIDE = "docs/export.md";
const CHECK_SECONDS = 1.5;

/** Each takes its seconds, so that a person can follow the board. */
type Step = readonly [seconds: number, says: string, does?: () => void];

interface Script {
  readonly steps: readonly Step[];
  /** With the lines that a run reads. */
  readonly lastMessage: readonly string[];
}

function write(seconds: number, path: string, content: string): Step {
  const does = (): void => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  };
  return [seconds, `Writing ${path}`, does];
}

const hasConflict = (): boolean => readFileSync(FORMATS, "utf8").includes("<<<<<<<");

/** Adds to the one line of the shared file. After a conflict, this keeps the formats of both sides. */
function addFormat(seconds: number, format: string): Step {
  const formats = new Set([...(readFileSync(FORMATS, "utf8").match(/"\w+"/g) ?? []), `"${format}"`]);
  return write(seconds, FORMATS, `export const formats = [${[...formats].join(", ")}];\n`);
}

function exporter(format: string, testSeconds: number): Script {
  const lastMessage = [`Orders can now be exported as ${format.toUpperCase()}.`, "Outcome: done"];
  if (hasConflict()) return { steps: [[2, `Resolving the conflict in ${FORMATS}`], addFormat(1, format)], lastMessage };
  const code = write(4, `src/${format}/export.js`, `export const name = "orders.${format}";\n`);
  return { steps: [code, addFormat(3, format), [testSeconds, "Running the tests"]], lastMessage };
}

const button = (): Script => ({
  steps: [
    write(3, "src/button/button.js", 'export const button = "export-orders";\n'),
    [1, `Writing ${INDEX}`, () => appendFileSync(INDEX, 'export * from "./button/button.js";\n')],
  ],
  lastMessage: ["The button is on the page.", `Needs: ${INDEX} - the new button must be registered`, "Outcome: done"],
});

const QUESTION = 'What does the button say, "Export" or "Download"? The guide has to name it.';

function guide(brief: string): Script {
  if (!existsSync(GUIDE))
    return { steps: [write(3, GUIDE, "# Export\n")], lastMessage: [QUESTION, "Outcome: blocked"] };
  const name = /The person in charge says:\s+> (.+)/.exec(brief)?.[1] ?? "Export";
  return {
    steps: [write(3, GUIDE, `# Export\n\nChoose ${name}, then CSV or PDF.\n`)],
    lastMessage: [`The guide calls the button "${name}".`, "Outcome: done"],
  };
}

const tests = (): Script => ({
  steps: [write(3, "test/export.test.js", 'import "../src/formats.js";\n'), [4, "Running the tests"]],
  lastMessage: ["A test covers the whole export.", "Outcome: done"],
});

const SCRIPTS = new Map<string | undefined, (brief: string) => Script>([
  ["csv", () => exporter("csv", 6)],
  ["pdf", () => exporter("pdf", 8)],
  ["button", button],
  ["guide", guide],
  ["tests", tests],
]);

async function check(): Promise<boolean> {
  await pause(CHECK_SECONDS * 1000);
  console.log(hasConflict() ? `${FORMATS} has a conflict.` : "The scripted check has passed.");
  return !hasConflict();
}

/** A run takes standard output for the last message, so the steps are told beside it. */
async function work(): Promise<boolean> {
  console.error("This is OrchPlan's scripted stand-in. It is no agent, and calls no model.");
  const script = SCRIPTS.get(process.env.ORCHPLAN_TASK)?.(await text(process.stdin));
  for (const [seconds, says, does] of script?.steps ?? []) {
    console.error(says);
    does?.();
    await pause(seconds * 1000);
  }
  console.log(script?.lastMessage.join("\n") ?? "It has no script for this task.");
  return script !== undefined;
}

process.exitCode = (await (process.argv[2] === "check" ? check() : work())) ? 0 : 1;
