import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { projectWith, snapshotRepository, wavesPlannedIn } from "../../support/installed";

describe("the npm package", function () {
  this.timeout(900_000);

  it("plans a list when installed from a git URL", () => {
    assert.deepEqual(wavesPlannedIn(projectWith(`git+${pathToFileURL(snapshotRepository())}`)), [["a"], ["b"]]);
  });
});
