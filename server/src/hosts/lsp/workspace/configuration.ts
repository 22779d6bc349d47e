import type { Connection } from "vscode-languageserver";
import { type URI, Utils } from "vscode-uri";
import type { Analysis, AnalysisOptions } from "../../../planner/analysis";
import { CONFIG_FILE } from "../../../planner/project/fileName";
import type { ProjectConfig } from "../../../planner/project/projectFile";
import { isRecord, readSettings, toOptions } from "../../../planner/project/settings";
import { matcher } from "../../../planner/project/gitignore";
import { remember } from "../../../base/memo";
import { at } from "../../../base/text/span";
import { type FileSystem, pathWithin } from "./fileSystem";
import type { Place, Workspace } from "./workspace";

/** All the settings of one document, from its editor and its project file. */
export interface DocumentSettings {
  readonly options: AnalysisOptions;
  readonly isIgnored: boolean;
  readonly shows: { readonly waves: boolean; readonly defaultIds: boolean; readonly codeLens: boolean };
  /** Its project file, if that has a fault. */
  readonly brokenConfig?: { readonly uri: string; readonly analysis: Analysis };
}

export const defaultSettings: DocumentSettings = {
  options: toOptions(),
  isIgnored: false,
  shows: { waves: true, defaultIds: true, codeLens: true },
};

export const SECTION = "orchplan";

type FoundConfig = ProjectConfig & { readonly uri: URI };

const recordOf = (value: unknown): Readonly<Record<string, unknown>> => (isRecord(value) ? value : {});

/** Fetches settings, each source once until it is forgotten. */
export class Configuration {
  /** The client answers `workspace/configuration`. */
  canAsk = false;
  /** The settings that came unasked, from a client that cannot be asked or has nothing to answer. */
  private told: unknown;
  private readonly asked = new Map<string | undefined, Promise<unknown>>();
  private readonly configs = new Map<string, Promise<FoundConfig | undefined>>();

  constructor(
    private readonly connection: Connection,
    private readonly workspace: Workspace,
  ) {}

  /** Takes what `initialize` or `didChangeConfiguration` carries. */
  editorChanged(settings: unknown): void {
    this.told = recordOf(settings)[SECTION] ?? this.told;
    this.asked.clear();
  }

  forgetProjectFiles(): void {
    this.configs.clear();
  }

  async settingsOf({ file, folder, files }: Place): Promise<DocumentSettings> {
    const start = file ? Utils.dirname(file) : files?.root;
    const [given, config] = await Promise.all([this.editorSettings(folder), start && this.configAbove(start)]);
    const editor = readSettings(given).settings;
    const hints = recordOf(given.inlayHints);
    return {
      options: toOptions(config?.settings, editor),
      isIgnored:
        matches(editor.ignore, folder ?? files?.root, file) ||
        matches(config?.settings.ignore, config && Utils.dirname(config.uri), file),
      shows: {
        waves: hints.waves !== false,
        defaultIds: hints.defaultIds !== false,
        codeLens: given.codeLens !== false,
      },
      brokenConfig: config?.analysis.findings.length
        ? { uri: config.uri.toString(), analysis: config.analysis }
        : undefined,
    };
  }

  private async editorSettings(folder: URI | undefined): Promise<Readonly<Record<string, unknown>>> {
    const scopeUri = folder?.toString();
    if (this.canAsk && !this.asked.has(scopeUri)) {
      const answer = this.connection.workspace.getConfiguration({ scopeUri, section: SECTION }).catch(() => null);
      this.asked.set(scopeUri, answer);
    }
    return recordOf((await this.asked.get(scopeUri)) ?? this.told);
  }

  private configAbove(folder: URI): Promise<FoundConfig | undefined> {
    const find = async (): Promise<FoundConfig | undefined> => {
      const fileSystem = this.workspace.fileSystemOf(folder);
      const parent = Utils.dirname(folder);
      const own = fileSystem && (await readConfig(fileSystem, Utils.joinPath(folder, CONFIG_FILE)));
      return own ?? (parent.path === folder.path ? undefined : this.configAbove(parent));
    };
    return remember(this.configs, folder.toString(), find);
  }
}

async function readConfig(fileSystem: FileSystem, uri: URI): Promise<FoundConfig | undefined> {
  const text = await fileSystem.readFile(uri).catch((error: unknown) => error as Error);
  if (text === null) return undefined;
  // A client that cannot look there has not shown that the file exists.
  if (typeof text !== "string" && !fileSystem.exists) return undefined;
  const { brokenConfig, readProjectConfig } = await import("../../../planner/project/projectFile");
  return {
    uri,
    ...(typeof text === "string" ? readProjectConfig(text) : brokenConfig("", at(0), `OrchPlan ${text.message}`)),
  };
}

function matches(patterns: readonly string[] = [], base?: URI, file?: URI): boolean {
  const path = base && file && pathWithin(base, file);
  if (!path || patterns.length === 0) return false;
  return matcher(patterns)(path);
}
