import { FileChangeType } from "vscode-languageserver";
import type { URI } from "vscode-uri";
import { baseName, mayHoldPlan, parentOf, planFolderOf } from "../../../planner";
import { PLANS_CHANGED, type PlanSummary } from "../../../protocol/plans";
import type { Changes } from "../changes";
import { isCurrent, planUriOf, type AnalysisDependencies } from "../trackedAnalysis";
import type { Session } from "../session";
import { parseUri } from "../workspace/fileSystem";
import { GITIGNORE } from "../workspace/listing";
import { candidatesIn, Region, textOf } from "./search";
import { summariesOf } from "./summaries";

/** Milliseconds for which changes are gathered, and between two reports of a long search. */
const DELAY = 300;

/** It holds the plan's files, so that their changes are noticed, but not its analysis. */
interface Entry extends AnalysisDependencies {
  readonly summaries: readonly PlanSummary[];
}

/** Finds the plans of the workspace in the background, and keeps the client told about them. */
export class PlanCatalog {
  private readonly entries = new Map<string, Entry>();
  /** Where plans may have come, gone or changed. */
  private unsearched = new Region();
  private readonly edited = new Set<string>();
  private isDue = false;
  private isWorking = false;
  private sent = { json: "[]", time: 0 };

  constructor(private readonly session: Session) {}

  async start(changes: Changes): Promise<void> {
    const { documents, openPlans, planFilePool } = this.session;
    changes.onFileChanged(({ file: { path }, type }) => {
      if (baseName(path) === GITIGNORE) this.search(parentOf(path));
      else if (type !== FileChangeType.Changed || mayHoldPlan(path)) this.search(path);
    });
    changes.onSettingsChanged(() => this.searchEverywhere());
    planFilePool.onChanged(() => this.schedule());
    openPlans.onChanged(() => {
      for (const uri of openPlans.uris) if (!this.entries.has(uri)) this.search(parseUri(uri).path);
    });
    documents.onDidChangeContent(({ document: { uri } }) => {
      if (!this.entries.has(uri)) return;
      this.edited.add(uri);
      this.schedule();
    });
    // The file on disk counts again, and may differ from the text that was closed.
    documents.onDidClose(({ document: { uri } }) => this.search(parseUri(uri).path));
    await changes.watchFiles();
    this.searchEverywhere();
  }

  private searchEverywhere(): void {
    this.search("");
  }

  private search(path: string): void {
    this.unsearched.add(path);
    this.schedule();
  }

  private schedule(): void {
    this.isDue = true;
    if (this.isWorking) return;
    this.isWorking = true;
    void this.work();
  }

  private async work(): Promise<void> {
    while (this.isDue) {
      await new Promise((resolve) => setTimeout(resolve, DELAY));
      this.isDue = false;
      await this.update().catch((error: unknown) => this.session.logError(error));
      this.report();
    }
    this.isWorking = false;
  }

  private async update(): Promise<void> {
    const region = this.unsearched;
    this.unsearched = new Region();
    const unseen = new Set([...this.entries.keys()].filter((uri) => region.contains(parseUri(uri).path)));
    for (const root of region.isEmpty ? [] : this.session.workspace.folders) {
      for await (const candidate of candidatesIn(this.session, root, region)) {
        unseen.delete(candidate.toString());
        await this.read(candidate);
        if (Date.now() - this.sent.time > DELAY) this.report();
      }
    }
    for (const uri of unseen) this.set(uri, undefined);
    for (const [uri, entry] of [...this.entries])
      if (this.edited.has(uri) || !isCurrent(entry)) await this.read(parseUri(uri));
  }

  private async read(candidate: URI): Promise<void> {
    const { session } = this;
    const uri = candidate.toString();
    await session.host.nextTurn();
    this.edited.delete(uri);
    const isFolder = planFolderOf(candidate.path) === candidate.path;
    const text = isFolder ? "" : await textOf(session, candidate);
    // Holding the files from the start keeps what is read now for the entry.
    const planFiles = session.planFilePool.hold(uri);
    try {
      const tracked = text === undefined ? undefined : await session.requestedPlans.trackedAnalysisOf(uri, text);
      // A member is listed under the folder of its plan.
      const summaries =
        tracked && !tracked.settings.isIgnored && planUriOf(tracked) === uri ? summariesOf(tracked) : [];
      if (!tracked || summaries.length === 0) {
        this.set(uri, undefined);
        return;
      }
      const { place, listingsUsed, revision } = tracked;
      this.set(uri, { summaries, place, listingsUsed, revision, planFiles: session.planFilePool.hold(uri) });
    } finally {
      session.planFilePool.release(planFiles);
    }
  }

  private set(uri: string, entry: Entry | undefined): void {
    this.session.planFilePool.release(this.entries.get(uri)?.planFiles);
    if (entry) this.entries.set(uri, entry);
    else this.entries.delete(uri);
  }

  private report(): void {
    const plans = [...this.entries.values()].flatMap(({ summaries }) => summaries);
    const json = JSON.stringify(plans);
    if (json !== this.sent.json) void this.session.connection.sendNotification(PLANS_CHANGED, { plans });
    this.sent = { json, time: Date.now() };
  }
}
