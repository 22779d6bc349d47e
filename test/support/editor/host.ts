// The entry that VS Code's extension host calls. code-server has no exit status, so results go to a file.
import Mocha from "mocha";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { discardEditors, extension } from "./api";

export async function run() {
  const results = [];
  const record = (title, error) => {
    const { message, stack, actual, expected } = error ?? {};
    results.push({ title, error: error && { message, stack, actual, expected } });
  };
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
      const report = (test, error) => record(test.fullTitle(), error);
      mocha.run(resolve).on("pass", report).on("fail", report);
    });
  } catch (error) {
    record("loads the extension and the tests", error);
  }
  writeFileSync(process.env.ORCHPLAN_EDITOR_RESULTS, JSON.stringify(results));
}
