import { Disposable, EventEmitter, type ExtensionContext, Uri, workspace } from "vscode";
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
    const path = this.all.length > 0 ? pathOf(uri) : undefined;
    const planKey = path === undefined ? undefined : planKeyOf(path)?.planKey;
    return this.all.find((run) => run.planKey === planKey && run.state.list === list + 1);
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
