// The entry that VS Code's extension host calls. code-server has no exit status, so results go to a file.
import Mocha from "mocha";
import { appendFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { discardEditors, extension } from "./api";

/** One line as each test ends, so that an editor that hangs later loses no result. */
const record = (entry) => appendFileSync(process.env.ORCHPLAN_EDITOR_RESULTS, `${JSON.stringify(entry)}\n`);

let lastEnd = performance.now();

function recordResult(file: string, title: string, error?) {
  const { message, stack, actual, expected } = error ?? {};
  const milliseconds = performance.now() - lastEnd;
  lastEnd += milliseconds;
  record({ file: basename(file, ".js"), title, milliseconds, error: error && { message, stack, actual, expected } });
}

export async function run() {
  try {
    await extension.activate();
    const mocha = new Mocha({
      timeout: 240_000,
      forbidOnly: true,
      forbidPending: true,
      reporter: Mocha.reporters.Base,
    });
    mocha.rootHooks({ afterEach: discardEditors });
    for (const file of readdirSync(__dirname)) if (file.endsWith(".test.js")) mocha.addFile(join(__dirname, file));
    await new Promise((resolve) => {
      const report = (test, error) => recordResult(test.file ?? __filename, test.fullTitle(), error);
      mocha.run(resolve).on("pass", report).on("fail", report);
    });
  } catch (error) {
    recordResult(__filename, "loads the extension and the tests", error);
  }
  record({ isEnd: true });
}
