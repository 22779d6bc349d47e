import { existsSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { CONFIG_FILE } from "../../protocol/projectFile";
import { brokenConfig, type ProjectConfig, readProjectConfig } from "../../planner/project";
import { matcher } from "../../planner";
import { Refusal } from "../../base/refusal";
import { at } from "../../base/text/span";
import { MAX_SETTINGS_BYTES } from "./disk";
import { readTextFile } from "./textFile";

export interface ConfigOnDisk extends ProjectConfig {
  readonly path: string;
  ignores(path: string): boolean;
}

/** Finds the project file that governs a folder, and reads each only once. */
export class ProjectConfigs {
  private readonly byFolder = new Map<string, ConfigOnDisk | undefined>();

  /** The nearest from `folder` up. */
  above(folder: string): ConfigOnDisk | undefined {
    if (!this.byFolder.has(folder)) {
      const path = join(folder, CONFIG_FILE);
      const parent = dirname(folder);
      this.byFolder.set(folder, existsSync(path) ? load(path) : parent === folder ? undefined : this.above(parent));
    }
    return this.byFolder.get(folder);
  }

  /** Those found so far that have a fault. */
  get broken(): ConfigOnDisk[] {
    return [...new Set(this.byFolder.values())].flatMap((config) => (config?.analysis.findings.length ? config : []));
  }
}

function load(path: string): ConfigOnDisk {
  const config = read(path);
  const matches = matcher(config.settings.ignore ?? []);
  return { ...config, path, ignores: (file) => matches(relative(dirname(path), file).replaceAll(sep, "/")) };
}

function read(path: string): ProjectConfig {
  try {
    return readProjectConfig(readTextFile(path, MAX_SETTINGS_BYTES).text);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return brokenConfig("", at(0), `OrchPlan ${error.message}`);
  }
}
