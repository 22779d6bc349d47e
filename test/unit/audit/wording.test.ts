import assert from "node:assert/strict";
import { audit, codexSkill, codexTask, expectMarks, withCrontab } from "../../support/audit/audit";

const WEEKLY = { rrule: "FREQ=WEEKLY;BYDAY=FR;BYHOUR=9;BYMINUTE=0" };
const WEEKDAYS = { rrule: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR;BYHOUR=9;BYMINUTE=0" };

/** Each case is a prompt, with «» around the words at fault if there are any. */
function prompts(code, cases, fields = {}, files = {}) {
  expectMarks(
    cases.map((marked) => [
      marked,
      { files: { ...codexTask("t", marked.replace(/[«»]/g, ""), fields), ...files } },
      ...(marked.match(/«.*?»/g) ?? []).map((mark) => `${code} ${mark}`),
    ]),
  );
}

describe("needs_conversation", () => {
  prompts("needs_conversation", [
    "Write the report «as we discussed».",
    "Update the list «we talked about».",
    "«As we discussed», put the release notes in CHANGELOG.md.",
    "Summarize what we discussed in today's meetings.",
    "Report in the format «from our previous conversation».",
    "Report «as\u00a0we discussed».",
    "Continue «where we left off», and report.",
    "Summarize what was discussed in the pull requests.",
    "Format the report as discussed in docs/style.md if it exists.",
    'Flag each comment that says "as we discussed", and list them.',
    "Do not rely on our earlier chat. Report the build.",
    "Report as we agreed: one line for each failure.",
  ]);
  prompts("", ["In this conversation, report as we discussed."], { kind: "heartbeat", cwds: undefined });
});

describe("waits_for_user", () => {
  prompts("waits_for_user", [
    "List stale branches. «Ask me before» you delete any.",
    "Draft the release and «wait for my approval».",
    "If it is not clear, «ask the user first». Report.",
    "Do not ask me before you commit. Report.",
    "Draft it. «Do not continue until I» confirm.",
    "Never wait for my approval. Report.",
    "«Ask the user which» branch to release, and report.",
    "Ask me how my day went, and report.",
    "Wait for CI to finish, then report.",
    "List the pull requests that wait for approval.",
    "If the login fails, ask the user to log in and stop.",
  ]);
});

describe("schedule_mismatch", () => {
  prompts(
    "schedule_mismatch",
    [
      "Summarize the commits of the «last 24 hours».",
      "Report what was merged «yesterday».",
      "«Every morning», report the build.",
      "Summarize the commits of the last 7 days.",
      "Report the commits since the last run, or in the last 24h.",
      "Report the last week, and flag what changed in the last 24 hours.",
      "Report the daily active users.",
    ],
    WEEKLY,
  );
  prompts(
    "schedule_mismatch",
    ["Report the last 24 hours.", "Report the last week.", "«Every week», report."],
    WEEKDAYS,
  );
});

describe("open_ended", () => {
  prompts(
    "open_ended",
    ["«Keep an eye on the code base.»", "Keep an eye on the code base, and report what changed.", "Use $tidy."],
    {},
    codexSkill("tidy"),
  );
});

describe("copied_skill", () => {
  const method = [
    "Read each new issue from start to end.",
    "Label it by area and by urgency.",
    "Report those that need an answer today.",
  ];
  const files = codexSkill("triage", method.map((step) => `- ${step}`).join("\n"));
  prompts(
    "copied_skill",
    [
      `«${method[0].slice(0, -1)}». ${method[1]} ${method[2]}`,
      `${method[0]} Then write a summary of the oldest ones. ${method[2]}`,
    ],
    {},
    files,
  );
});

describe("stale_prescription", () => {
  prompts(
    "stale_prescription",
    [
      "Use «gpt-4o» to write the report.",
      "Track the steps with «TodoWrite», and report.",
      "Call «mcp__jira__search», and report.",
      "Use GPT-5.5 to write the report.",
      "Report the news about gpt-4o.",
      "Call mcp__linear__search, and report.",
    ],
    { model: "gpt-5.5" },
    { "~/.codex/config.toml": '[mcp_servers.linear]\nurl = "https://linear.invalid"' },
  );
});

describe("effect_not_allowed", () => {
  const config = (text) => ({ "~/.codex/config.toml": text });
  prompts(
    "effect_not_allowed",
    [
      "Find typos and «fix them».",
      "«Write the summary to notes/today.md».",
      "Run `«git fetch»`, and report.",
      "Report the latest commit. Do not edit or commit anything.",
      "Write a summary, and propose how to fix the failures.",
    ],
    {},
    config('sandbox_mode = "read-only"'),
  );
  prompts(
    "effect_not_allowed",
    ["Fix the lint errors, and «push».", "Fix the lint errors, and commit."],
    {},
    config('sandbox_mode = "workspace-write"'),
  );
  prompts(
    "",
    ["Fix the failing test, and push."],
    {},
    config('sandbox_mode = "workspace-write"\n[sandbox_workspace_write]\nnetwork_access = true'),
  );
  prompts("", ["With no sandbox set, fix the test and push."]);
  expectMarks([
    [
      "a flag of codex exec",
      withCrontab("0 9 * * * codex exec -s read-only 'Fix the tests.'"),
      "effect_not_allowed «Fix the»",
    ],
    [
      "a default is only a note",
      withCrontab("0 9 * * * codex exec 'Fix the tests.'"),
      "info effect_not_allowed «Fix the»",
    ],
    ["a sandbox that may write", withCrontab("0 9 * * * codex exec -s workspace-write 'Fix the tests.'")],
    [
      "Claude's allowed tools",
      withCrontab("0 9 * * * claude -p 'Fix the tests.' --allowedTools Read,Grep"),
      "effect_not_allowed «Fix the»",
    ],
    ["Claude may edit", withCrontab("0 9 * * * claude -p 'Fix the tests.' --allowedTools Read Edit")],
    [
      "Claude's plan mode",
      withCrontab("0 9 * * * claude --permission-mode plan -p 'Fix the tests.'"),
      "effect_not_allowed «Fix the»",
    ],
  ]);
});

describe("a prompt in another language", () => {
  for (const prompt of [
    "使用 $missing 生成报告，as we discussed，并总结过去一天的全部提交",
    "Erstelle mit $missing den Bericht für das Team, wie wir es wollen, as we discussed.",
  ])
    it(`has its skills resolved but not its wording read: ${prompt}`, async () => {
      const { marks, evidenceLimits } = await audit({ files: codexTask("t", prompt) });
      assert.deepEqual(marks, ["skill_missing «$missing»"]);
      assert.match(evidenceLimits.join("\n"), /t: Its prompt is not in English/);
    });
});

describe("what is a skill's name", () => {
  prompts(
    "skill_missing",
    [
      "Run «$gone».",
      "«$gone»",
      "If there are no failures run «$gone».",
      "Do not edit anything, just run «$gone».",
      "Send the report to «$Triage».",
      "Run $triage, then «$gone» and «$lost».",
      "Summarize the week with `«$weekly-digest»`.",
      "Use the `«gone»` skill, and report.",
      "Use the triage skill, and the right skill for the rest.",
      "Use the «digest» skill on the new issues, and report.",
      "Use «digest» skill, and report.",
      "Report with your existing «Release Notes» skill.",
      "Run the skill named «digest», and report.",
      "Use the issue triage skill, and report.",
      "Use the most suitable skill, or use a writing skill, and report.",
      "Use the output of that skill, and report.",
      "Use the skill that fits, and follow the shell skill format in the report.",
      "Do not use the digest skill. Report whether the digest skill is popular.",
      "Report $HOME, $1, $5, $PR_NUMBER, ${name}, US$ten and /usr/bin.",
      "Run `echo $name | wc`, and report.",
      "Report this:\n```sh\nrun $gone\n```",
      "Set day=monday, then use $day in the report.",
      "Query the Graph API using $select and $filter, and report.",
      "Resolve each $ref, and send the report to $recipient.",
      "Do not use $gone. Report.",
      "Report the $btc price with $usd values.",
      "Write the report to $out/report.md.",
      "Use $skill-creator, and [$mail](app://connector) to report.",
    ],
    {},
    codexSkill("triage"),
  );
  prompts("skill_missing", ["Use the triage skill, and report."], {}, codexSkill("issue-triage"));
  prompts("info skill_missing", ["Use «$gone» if it is installed, and report."]);
});

describe("path_missing", () => {
  prompts(
    "path_missing",
    [
      "Read «docs/plan.md», and report.",
      "Follow the steps in `«~/notes/steps.md»`.",
      "Run `python «scripts/report.py»`.",
      "Check «docs/todo.md» for open items, and report.",
      "Check that docs/todo.md is gone, and report.",
      "Read README.md, and report.",
      "Write the report to out/report.md.",
      "Read state.json. When done, save the result to state.json.",
      "Read notes/last.md if it exists, and report.",
      "Read notes/last.md. If it is missing, start anew and report.",
      "Read reports/YYYY-MM-DD.md and logs/*.log, and report.",
      "Review origin/main, CI/CD, Node.js and https://example.org/a/b.json, and report.",
      "Read /api/v1/status.json from the server, and report.",
      "In ~/notes, read todo.md and report.",
      "Use the findings to update the rules in AGENTS.md.",
      "Read memory.md, and report.",
      "Clone the wiki, then read docs/index.md and report.",
    ],
    {},
    { "~/notes/todo.md": "" },
  );

  const project = (fields) => ({
    files: {
      ...codexTask("t", "Read README.md and notes/local.md, and report.", fields),
      "~/shop/.git/HEAD": "",
      "~/shop/notes/local.md": "",
    },
    tracked: { "~/shop": ["README.md"] },
  });
  const copied = project({ execution_environment: "worktree" });
  copied.files["~/shop/.worktreeinclude"] = "notes/";
  expectMarks([
    [
      "an untracked file is absent in a worktree",
      project({ execution_environment: "worktree" }),
      "path_missing «notes/local.md»",
    ],
    ["but not in the folder itself", project({ execution_environment: "local" })],
    ["nor when it is listed for copying", copied],
  ]);
});
