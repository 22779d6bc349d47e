// For tests that drive the editor from outside.
import { screenshotPath, Workbench } from "./workbench";

export { eventually } from "../eventually";

const shared = new Workbench();
after(() => shared.close?.());

/**
 * Call in a `describe`. Suites share one editor, whose tabs are closed after each test, because a start takes long.
 * A suite that passes `options` (see `Workbench.launch`) gets an editor of its own.
 */
export function useWorkbench(options?) {
  const workbench = options ? new Workbench() : shared;
  before(async function () {
    this.timeout(600_000);
    if (!workbench.page) await workbench.launch(options);
  });
  afterEach(async function () {
    const { state, title } = this.currentTest;
    if (state === "failed") await workbench.page.screenshot({ path: screenshotPath(`failed ${title}`) });
    await workbench.reset();
  });
  if (options) after(() => workbench.close?.());
  return workbench;
}
