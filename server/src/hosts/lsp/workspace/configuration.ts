import type { Connection } from "vscode-languageserver";
import { type URI, Utils } from "vscode-uri";
import { type AnalysisOptions, type Finding, isRecord, matcher, readSettings, toOptions } from "../../../planner";
import { CONFIG_FILE } from "../../../protocol/projectFile";
import type { ProjectConfig } from "../../../planner/project";
import { memoized, remember } from "../../../base/memo";
import { at } from "../../../base/text/span";
import { type FileSystem, pathWithin } from "./fileSystem";
import type { Place, Workspace } from "./workspace";

interface IgnoredFiles {
  readonly base: URI;
  readonly patterns: readonly string[];
}

export interface BrokenConfig {
  readonly uri: string;
  readonly text: string;
  readonly findings: readonly Finding[];
}

/** All the settings of one document, from its editor and its project file. */
export interface DocumentSettings {
  readonly options: AnalysisOptions;
  /** The files that get no diagnostics. They are kept for the sake of the other files of its plan. */
  readonly ignored: readonly IgnoredFiles[];
  readonly isIgnored: boolean;
  readonly shows: { readonly waves: boolean; readonly defaultIds: boolean; readonly codeLens: boolean };
  /** Its project file, if that has a fault. */
  readonly brokenConfig?: BrokenConfig;
}

export const defaultSettings: DocumentSettings = {
  options: toOptions(),
  ignored: [],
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
    const ignored = [
      ...ignoredFiles(folder ?? files?.root, editor.ignore),
      ...ignoredFiles(config && Utils.dirname(config.uri), config?.settings.ignore),
    ];
    return {
      options: toOptions(config?.settings, editor),
      ignored,
      isIgnored: file !== undefined && isIgnored(ignored, file),
      shows: {
        waves: hints.waves !== false,
        defaultIds: hints.defaultIds !== false,
        codeLens: given.codeLens !== false,
      },
      brokenConfig: config?.analysis.findings.length
        ? { uri: config.uri.toString(), text: config.analysis.text, findings: config.analysis.findings }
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
  const { brokenConfig, readProjectConfig } = await import("../../../planner/project");
  return {
    uri,
    ...(typeof text === "string" ? readProjectConfig(text) : brokenConfig("", at(0), `OrchPlan ${text.message}`)),
  };
}

const ignoredFiles = (base: URI | undefined, patterns: readonly string[] = []): IgnoredFiles[] =>
  base && patterns.length > 0 ? [{ base, patterns }] : [];

const matcherOf = memoized(({ patterns }: IgnoredFiles) => matcher(patterns));

export const isIgnored = (ignored: readonly IgnoredFiles[], file: URI): boolean =>
  ignored.some((each) => {
    const path = pathWithin(each.base, file);
    return Boolean(path && matcherOf(each)(path));
  });
