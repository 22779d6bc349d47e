import { commands, Disposable, EventEmitter, type ExtensionContext, Uri, workspace } from "vscode";
import { type BaseLanguageClient, State } from "vscode-languageclient";
import { planKeyOf } from "../../../server/src/hosts/lsp/runs/planKey";
import {
  FOLLOW_RUNS,
  type FollowedRun,
  type FollowRuns,
  type RunCapabilities,
  type RunRequests,
  RUNS_CHANGED,
  type RunsChanged,
} from "../../../server/src/protocol/editorRuns";
import { PREVIEW_COMMAND } from "../../../server/src/protocol/lists";
import type { RunTask } from "../../../server/src/protocol/run";
import type { BoardPart, RunOverlay } from "../../../server/src/protocol/runBoard";

/** A board that opens later than this must not turn to what was wished for. */
const WISH_LIFE_MS = 15_000;

export interface TaskInRun {
  readonly run: FollowedRun;
  readonly task: RunTask;
}

/** A plan's file, or its folder if it has many files, and a list of it from 0. */
export interface PlanAddress {
  readonly uri: string;
  readonly list: number;
}

export function pathOf(address: string): string | undefined {
  const { scheme, fsPath } = Uri.parse(address);
  return scheme === "file" ? fsPath : undefined;
}

export const addressOf = ({ state }: FollowedRun): PlanAddress => ({
  uri: Uri.file(state.file).toString(),
  list: state.list - 1,
});

export const workspacePaths = (): string[] =>
  (workspace.workspaceFolders ?? []).flatMap(({ uri }) => pathOf(uri.toString()) ?? []);

/** The runs that the language server follows, as it last reported them. */
export class KnownRuns {
  all: readonly FollowedRun[] = [];
  private readonly heldPaths = new Set<{ readonly path: string }>();
  private wished: (PlanAddress & NonNullable<RunOverlay["wish"]>) | undefined;
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  constructor(
    context: ExtensionContext,
    private readonly client: BaseLanguageClient,
  ) {
    client.registerFeature({
      fillClientCapabilities(capabilities) {
        const orchplanRuns: RunCapabilities = { isTrusted: workspace.isTrusted };
        capabilities.experimental = { ...(capabilities.experimental as object | undefined), orchplanRuns };
      },
      initialize: () => undefined,
      getState: () => ({ kind: "static" }),
      clear: () => undefined,
    });
    context.subscriptions.push(
      this.changed,
      client.onNotification(RUNS_CHANGED, ({ runs }: RunsChanged) => this.set(runs)),
      // A new server reports only if it finds a run.
      client.onDidChangeState(({ newState }) => (newState === State.Running ? this.tellServer() : this.set([]))),
      workspace.onDidChangeWorkspaceFolders(() => this.tellServer()),
      workspace.onDidGrantWorkspaceTrust(() => {
        this.tellServer();
        this.changed.fire();
      }),
    );
  }

  of({ uri, list }: PlanAddress): FollowedRun | undefined {
    return this.inFile(uri).find(({ state }) => state.list === list + 1);
  }

  inFile(uri: string): FollowedRun[] {
    const path = this.all.length > 0 ? pathOf(uri) : undefined;
    const planKey = path === undefined ? undefined : planKeyOf(path)?.planKey;
    return this.all.filter((run) => run.planKey === planKey);
  }

  /** The run of whose plan this is only the copy, in the worktree of a task. */
  withCopyAt(path: string): FollowedRun | undefined {
    const place = this.all.length > 0 ? planKeyOf(path) : undefined;
    return this.all.find(
      ({ planKey, state }) => planKey === place?.planKey && state.tasks.some(({ worktree }) => worktree === place.top),
    );
  }

  /** Settles when the runs have come to pass a test, and at the latest with `limit`. */
  async until(test: () => boolean, limit: Promise<unknown>): Promise<void> {
    let listener: Disposable | undefined;
    const passed = new Promise<void>((resolve) => (listener = this.onDidChange(() => test() && resolve())));
    if (!test()) await Promise.race([passed, limit]);
    listener?.dispose();
  }

  async showBoard(address: PlanAddress, part?: BoardPart): Promise<void> {
    await commands.executeCommand(PREVIEW_COMMAND, address.uri, address.list);
    if (part) this.wish(address, part);
  }

  /** Turns the board of a plan, if it is on show, to one of its parts. */
  wish({ uri, list }: PlanAddress, part: BoardPart): void {
    this.wished = { uri, list, part, ticket: Date.now() };
    this.changed.fire();
  }

  wishFor({ uri, list }: PlanAddress): RunOverlay["wish"] {
    const { wished } = this;
    const isMeant = wished?.uri === uri && wished.list === list && Date.now() - wished.ticket < WISH_LIFE_MS;
    return isMeant ? { part: wished.part, ticket: wished.ticket } : undefined;
  }

  /** Has the repository of a path followed until this is disposed, even if it lies outside the workspace. */
  follow(path: string): Disposable {
    const held = { path };
    this.heldPaths.add(held);
    this.tellServer();
    return new Disposable(() => {
      this.heldPaths.delete(held);
      this.tellServer();
    });
  }

  ask<Method extends keyof RunRequests>(
    method: Method,
    params: RunRequests[Method]["params"],
  ): Promise<RunRequests[Method]["result"]> {
    return this.client.sendRequest(method, params);
  }

  private set(runs: readonly FollowedRun[]): void {
    this.all = runs;
    this.changed.fire();
  }

  private tellServer(): void {
    if (this.client.state !== State.Running) return;
    const paths = [...workspacePaths(), ...[...this.heldPaths].map(({ path }) => path)];
    const params: FollowRuns = { isTrusted: workspace.isTrusted, paths };
    // If the server is stopping, the next one is told when it has started.
    this.client.sendNotification(FOLLOW_RUNS, params).catch(() => undefined);
  }
}
