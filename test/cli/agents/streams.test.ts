// The drivers for Claude, Codex and Gemini, against what the real programs printed.
import assert from "node:assert/strict";
import { join } from "node:path";
import { agentNamed } from "../../../server/src/hosts/agents";
import { resetTimeIn as codexResetIn } from "../../../server/src/hosts/agents/codex";
import { resetTimeIn as geminiResetIn } from "../../../server/src/hosts/agents/gemini";
import { geminiTrusts } from "../../../server/src/hosts/agents/userSettings";
import { recording, withProgram } from "../../support/agents/recordings";
import { following, turnOf } from "../../support/agents/turns";
import { folderWith } from "../../support/scratch";

function played(name, scene, { status = 0, change = (stream) => stream, ...more } = {}) {
  const folder = folderWith();
  const stream = JSON.stringify(change(recording(`${name}-${scene}`, folder)));
  return turnOf(
    name,
    folder,
    withProgram(name, `process.stdout.write(${stream}); process.exitCode = ${status};`),
    more,
  );
}

const NOISE = [
  '{"type":"from_the_future"}',
  '{"type":"assistant","message":7,"item":null}',
  '{"type": "res',
  "[1]",
  "Hi",
];
const TOKENS_OF_WORK = { claude: 2800, codex: 2800, gemini: 3500 };
const STATUS = { claude: [1, 1], codex: [1, 1], gemini: [173, 145] };

for (const name of ["claude", "codex", "gemini"]) {
  describe(`the stream of ${name}`, () => {
    it("gives the activities, the denial and the last message, past lines that mean nothing", async () => {
      const change = (stream) => stream.replace(/^/gm, `${NOISE.join("\r\n")}\n`);
      const { ending, message, activities, denials, log } = await played(name, "work", { change });
      assert.deepEqual([ending, message], [{ kind: "answered" }, "I wrote it.\nOutcome: done"]);
      assert.deepEqual(activities, [
        "edits: greeting.txt",
        "runs: node check.js more",
        "edits: /elsewhere",
        "denied: /elsewhere",
        `says: ${message}`,
      ]);
      assert.deepEqual(denials, [{ kind: "edit", text: "/elsewhere" }]);
      assert.ok(NOISE.every((line) => log.includes(line)));
    });

    it("counts each turn of a conversation by itself", async () => {
      const ids = [];
      const first = await played(name, "work", { onConversation: (id) => ids.push(id) });
      const second = await played(name, "again", following(first));
      assert.deepEqual([ids, second.conversation.id], [[first.conversation.id], first.conversation.id]);
      const tokens = [first, second].map(({ usage }) => usage.inputTokens);
      assert.deepEqual(tokens, [TOKENS_OF_WORK[name], name === "gemini" ? 1400 : 700]);
      const costs = first.usage.cost && Math.round(first.usage.cost / second.usage.cost);
      assert.equal(costs, agentNamed(name).givesCost ? 4 : undefined);
    });

    it("tells a limit and a missing login from a failure", async () => {
      const [limited, unusable] = STATUS[name];
      const { ending, conversation } = await played(name, "limit", { status: limited });
      assert.deepEqual([ending.kind, "id" in conversation, ending.resetsAt > 0], ["limited", true, name !== "gemini"]);
      assert.match((await played(name, "badKey", { status: unusable })).ending.text, /has no login.*key is not valid/);
      assert.deepEqual((await played(name, "work", { status: 3 })).ending, {
        kind: "failed",
        text: "ended with status 3",
      });
    });

    it("is unusable if the program is missing", async () => {
      const turn = { folder: folderWith(), env: { PATH: "" }, access: { kind: "read" } };
      assert.match((await agentNamed(name).takeTurn(turn)).ending.text, /is not on the PATH/);
    });
  });
}

describe("the time at which a limit ends", () => {
  it("is read from Codex's words, in local time and rounded up", () => {
    const now = new Date(2027, 0, 1, 9);
    assert.equal(codexResetIn("Try again at 1:05 PM.", now), new Date(2027, 0, 1, 13, 6).getTime());
    assert.equal(codexResetIn("or try again at Feb 2nd, 2027 12:00 AM.", now), new Date(2027, 1, 2, 0, 1).getTime());
    assert.equal(codexResetIn("Try again later.", now), undefined);
  });

  it("is read from Gemini's", () => {
    const texts = ["Your quota will reset after 1h2m3s.", "Please retry in 34.5s.", "Please retry in 500ms.", "Wait."];
    assert.deepEqual(
      texts.map((text) => geminiResetIn(text, 0)),
      [3_723_000, 35_000, undefined, undefined],
    );
  });
});

describe("Gemini's trust in a checkout", () => {
  const top = folderWith({ "work/shop/a": "" });
  const [work, shop] = [join(top, "work"), join(top, "work/shop")];
  const homeWith = (rules, settings = {}) =>
    folderWith({
      ".gemini/trustedFolders.json": `// Mine\n${JSON.stringify(rules)}`,
      ".gemini/settings.json": JSON.stringify(settings),
    });
  const trusts = (rules, settings = {}, env = {}) =>
    geminiTrusts(shop, { GEMINI_CLI_HOME: homeWith(rules, settings), ...env });

  it("follows the longest rule that covers it", () => {
    const trusted = [
      { [shop]: "TRUST_FOLDER" },
      { [join(work, "other")]: "TRUST_PARENT" },
      { [top]: "DO_NOT_TRUST", [work]: "TRUST_FOLDER" },
    ];
    const untrusted = [{}, { [join(work, "sho")]: "TRUST_FOLDER" }, { [top]: "TRUST_FOLDER", [shop]: "DO_NOT_TRUST" }];
    assert.deepEqual(
      [...trusted, ...untrusted].map((rules) => trusts(rules)),
      [true, true, true, false, false, false],
    );
  });

  it("follows its setting and its variable", () => {
    assert.equal(trusts({}, { security: { folderTrust: { enabled: false } } }), true);
    assert.equal(trusts({ [shop]: "TRUST_FOLDER" }, {}, { GEMINI_CLI_TRUST_WORKSPACE: "false" }), false);
  });

  it("is needed before the program starts", async () => {
    const env = { ...withProgram("gemini", "process.exit(9)"), GEMINI_CLI_TRUST_WORKSPACE: undefined };
    const { ending } = await agentNamed("gemini").takeTurn({ folder: top, checkout: shop, env });
    assert.deepEqual([ending.kind, ending.text.includes(`does not trust ${shop}`)], ["unusable", true]);
  });
});

describe("the name of an agent", () => {
  it("is a command line unless it is exactly a known one", () => {
    const names = [
      "claude",
      " codex ",
      "gemini:flash",
      "claude:opus[1m]",
      "acp:x y",
      "claude -p",
      "claudette",
      "C:\\a.exe",
    ];
    assert.deepEqual(
      names.map((name) => agentNamed(name).keepsConversation),
      [true, true, true, true, true, false, false, false],
    );
  });

  it("is refused if it is half of one", () => {
    for (const name of ["claude:", "codex:--yolo", "claude:opus --verbose"])
      assert.throws(() => agentNamed(name), /names no model/);
    assert.throws(() => agentNamed("acp: "), /needs the command/);
  });
});
