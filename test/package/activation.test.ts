import assert from "node:assert/strict";
import { activationEvents } from "../../package.json";
import { withPlanPlaces } from "../../scripts/activation";

describe("the manifest", () => {
  it("activates the extension wherever a format keeps its plans (npx tsx scripts/activation.ts writes this)", () => {
    assert.deepEqual(activationEvents, withPlanPlaces(activationEvents));
  });
});
