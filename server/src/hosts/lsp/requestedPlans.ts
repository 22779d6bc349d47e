import { type Analysis, type AnalysisOptions, reanalyze } from "../../planner";
import type { DocumentText } from "../../protocol/handoff";
import { analyzeTracked, isCurrent, type TrackedAnalysis, whenComplete } from "./trackedAnalysis";
import type { OpenPlans } from "./openPlans";
import type { Configuration } from "./workspace/configuration";
import { parseUri } from "./workspace/fileSystem";
import type { PlanFilePool } from "./workspace/planFilePool";
import type { PlanFiles } from "./workspace/planFiles";
import type { Workspace } from "./workspace/workspace";

/** What is needed of the session, which owns this reader. */
interface Surroundings {
  readonly documents: { get(uri: string): unknown };
  readonly workspace: Workspace;
  readonly configuration: Configuration;
  readonly planFilePool: PlanFilePool;
  readonly openPlans: OpenPlans;
  settled(uri: string): Promise<TrackedAnalysis | undefined>;
}

/** Reads the plans that requests name, whether or not their documents are open. */
export class RequestedPlans {
  /** The preview asks about one plan again and again, so the files of the last one are kept. */
  private lastAsked: PlanFiles | undefined;

  constructor(private readonly session: Surroundings) {}

  /** For a request that carries its text. `tried` are options that a person tries without changing the file. */
  async analysisOf({ uri, text }: DocumentText, tried: AnalysisOptions = {}): Promise<Analysis> {
    const { planFilePool, configuration, documents, openPlans } = this.session;
    const planFiles = planFilePool.hold(uri);
    planFilePool.release(this.lastAsked);
    this.lastAsked = planFiles;
    if (!documents.get(uri) && openPlans.documentsOf(planFiles?.uri.toString() ?? uri).length === 0) {
      // No diagnostics will tell the editor to ask again when the event for a change arrives here late.
      configuration.forgetProjectFiles();
      planFiles?.compareWithDisk();
    }
    const { analysis } = await this.trackedAnalysisOf(uri, text);
    const changed = Object.entries(tried).filter(([, value]) => value !== undefined && value !== false);
    return changed.length === 0 ? analysis : reanalyze(analysis, [], Object.fromEntries(changed));
  }

  /** An open document's analysis is the one that its diagnostics came from. */
  async trackedAnalysisOf(uri: string, text: string): Promise<TrackedAnalysis> {
    const { planFilePool, configuration, workspace } = this.session;
    const planFiles = planFilePool.hold(uri);
    try {
      const snapshot = await this.session.settled(uri);
      if (snapshot?.text === text) return snapshot;
      const place = workspace.placeOf(uri);
      const inputs = {
        uri,
        path: parseUri(uri).path,
        text,
        place,
        planFiles,
        settings: await configuration.settingsOf(place),
      };
      let latest = analyzeTracked(inputs);
      return await whenComplete(() => (isCurrent(latest) ? latest : (latest = analyzeTracked(inputs))));
    } finally {
      planFilePool.release(planFiles);
    }
  }
}
