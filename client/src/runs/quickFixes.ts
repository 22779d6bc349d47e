// The light bulb on a task that waits for a person. These act on the run, so they work in any copy of the plan.
import { CodeAction, CodeActionKind, type Diagnostic, type Disposable, languages, Uri } from "vscode";
import type { BaseLanguageClient } from "vscode-languageclient";
import { quote } from "../../../server/src/base/text/words";
import { actionsFor } from "../../../server/src/protocol/runActions";
import { COMMANDS } from "./commandNames";
import { taskAt } from "./commands";
import type { KnownRuns } from "./knownRuns";

const isAboutNeed = ({ code }: Diagnostic): boolean => {
  const name = typeof code === "object" ? code.value : code;
  return name === "task_question" || name === "outside_scope";
};

export const registerQuickFixes = (client: BaseLanguageClient, runs: KnownRuns): Disposable =>
  languages.registerCodeActionsProvider(
    client.clientOptions.documentSelector as never,
    {
      async provideCodeActions({ uri }, _range, { diagnostics }) {
        const diagnostic = diagnostics.find(isAboutNeed);
        if (!diagnostic) return [];
        const places = await runs.ask("orchplan/runs/places", { textDocument: { uri: uri.toString() } });
        return places?.flatMap((place) => {
          const address = { uri: Uri.file(place.plan).toString(), list: place.list };
          const id = taskAt(place, diagnostic.range.start.line);
          const state = runs.of(address)?.state;
          const task = state?.tasks.find((each) => each.id === id);
          if (!state || !task) return [];
          const titles = {
            answer: `Answer ${quote(task.id)}…`,
            allow: `Allow ${quote(task.id)} its files, in this run…`,
          };
          return (["answer", "allow"] as const)
            .filter((kind) => actionsFor(state, task).includes(kind))
            .map((kind) => {
              const action = new CodeAction(titles[kind], CodeActionKind.QuickFix);
              action.command = { title: titles[kind], command: COMMANDS[kind], arguments: [{ ...address, id }] };
              action.diagnostics = [diagnostic];
              return action;
            });
        });
      },
    },
    { providedCodeActionKinds: [CodeActionKind.QuickFix] },
  );
