import type { DependencyChange, Options, Shown } from "../../../server/src/protocol/preview";
import { send } from "../host";

export const setOptions = ({ options }: Shown, changed: Partial<Options>): void =>
  send({ type: "options", options: { ...options, ...changed } });

export const changeDependency = ({ revision }: Shown, change: DependencyChange): void =>
  send({ type: "dependency", revision, change });

export const removalLabel = (task: string, dependency: string): string => `Remove: ${task} waits for ${dependency}`;
