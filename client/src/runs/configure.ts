// Changes what a run remembers, which beats the user's settings.
import { type QuickPickItem, window } from "vscode";
import type { RunSettings } from "../../../server/src/protocol/run";
import { inert } from "../handoff/ask";
import { notify } from "./messages";
import { openRunSettings, userSettingsFor } from "./settings";
import { buttonsFor, type Steering } from "./steering";

interface Field<Value> {
  readonly label: string;
  readonly show: (value: Value | undefined) => string;
  /** Nothing if the question is dismissed. */
  readonly ask: (value: Value | undefined) => Thenable<Value | undefined>;
}

const askForText = (
  title: string,
  prompt: string,
  value: string,
  validateInput?: (text: string) => string | undefined,
) => window.showInputBox({ title, prompt, value, validateInput, ignoreFocusOut: true });

const text = (label: string, prompt: string): Field<string> => ({
  label,
  show: (value = "") => value,
  ask: async (value = "") => (await askForText(label, prompt, value))?.trim(),
});

const list = (label: string, prompt: string): Field<string[]> => ({
  label,
  show: (values = []) => values.join(", "),
  ask: async (values = []) =>
    (await askForText(label, `${prompt} Put commas between them.`, values.join(", ")))
      ?.split(",")
      .map((each) => each.trim())
      .filter(Boolean),
});

const toggle = (label: string): Field<boolean> => ({
  label,
  show: (isOn) => (isOn ? "on" : "off"),
  ask: (isOn) => Promise.resolve(!isOn),
});

const budget: Field<number> = {
  label: "Budget",
  show: (dollars) => (dollars ? `$${dollars}` : ""),
  async ask(dollars) {
    const validate = (given: string) =>
      /^\d*\.?\d*$/.test(given) && given !== "." ? undefined : "Give dollars, such as 7.50.";
    const given = await askForText(
      "Budget",
      "In dollars. Leave it empty for none.",
      dollars ? String(dollars) : "",
      validate,
    );
    return given === undefined ? undefined : Number(given);
  },
};

const FIELDS: { [Name in keyof RunSettings]-?: Field<Required<RunSettings>[Name]> } = {
  agent: text("Agent", "claude, codex or gemini, each also with :MODEL, or acp:COMMAND, or any command line."),
  check: text("Check", "A command that must pass before work lands, such as npm test."),
  setup: text("Set-up", "A command that prepares each worktree, such as npm ci."),
  review: toggle("Review each task before it lands"),
  reviewer: text("Reviewing agent", "An agent that judges each task's changes first. Leave it empty for none."),
  strictScope: toggle("Ask me about every claim"),
  allow: list("Allowed commands", "The beginnings of commands that an agent may run, such as npm install."),
  budget,
  agentFor: list("Agents of single tasks", "Each is NAME=AGENT, where NAME is an id, a workstream or a role."),
  message: text("Commit message", "It may hold {id} and {title}. Leave it empty to follow the repository's habit."),
};

const fieldOf = (name: keyof RunSettings) => FIELDS[name] as Field<unknown>;

/** Without a run there is nothing to remember them, so the user's settings open instead. */
export async function configure(steering: Steering, given: keyof RunSettings | undefined): Promise<void> {
  const { target, doJob, runs, address } = steering;
  if (!runs.of(address)) {
    await openRunSettings(given);
    return;
  }
  const current = await doJob("settings", { target, fallback: userSettingsFor(target) });
  const name = given ?? (await chooseSetting(current));
  if (name === undefined) return;
  const { label, ask, show } = fieldOf(name);
  const value = await ask(current[name]);
  if (value === undefined) return;
  const { runnerPid, finished } = await doJob("configure", { target, settings: { [name]: value } });
  const buttons = buttonsFor(steering, runnerPid === undefined && !finished ? [{ kind: "runPlan" }] : []);
  notify("info", `${label}, in this run: ${show(value) || "none"}.`, buttons);
}

async function chooseSetting(current: RunSettings): Promise<keyof RunSettings | undefined> {
  const items = (Object.keys(FIELDS) as (keyof RunSettings)[]).map((name) => {
    const { label, show } = fieldOf(name);
    return { name, label, description: inert(show(current[name]) || "none") } satisfies QuickPickItem & {
      name: string;
    };
  });
  const placeHolder = "They hold for this run, and beat your user settings";
  return (await window.showQuickPick(items, { title: "Change a setting of the run", placeHolder }))?.name;
}
