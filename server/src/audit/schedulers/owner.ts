import type { Machine } from "../machine";
import { placeOf } from "../reading/passage";
import { RecordTooLarge, type UnreadableRecord } from "../reading/record";
import type { AgentName, OwnerName, SavedTask } from "../task";

export interface Exclusion {
  readonly id: string;
  readonly reason: string;
  readonly file?: string;
}

/** Where an owner puts what it finds, so that what it found before a failure still counts. */
export interface Inventory {
  add(task: SavedTask): void;
  exclude(exclusion: Exclusion): void;
  /** Something that could not be seen. */
  limit(text: string): void;
  /** A place that was examined, for the report's scope. */
  looked(place: string): void;
}

/** One scheduler. To add a host, write one of these and list it in `index.ts`. */
export interface Owner {
  /** `hosted` tasks run elsewhere, and are only ever excluded. */
  readonly name: OwnerName | "hosted";
  /** An absent owner adds nothing. A `Refusal` becomes an evidence limit. */
  discover(machine: Machine, inventory: Inventory, workspaces: readonly string[]): void | Promise<void>;
}

/** Stands in for a task whose record its host cannot read, so that it does not vanish here as it does there. */
export function unreadableTask(owner: OwnerName, agent: AgentName, id: string, fault: UnreadableRecord): SavedTask {
  const { origin, message } = fault;
  const excessive = fault instanceof RecordTooLarge;
  return {
    owner,
    id,
    name: id,
    state: "active",
    at: origin,
    saved: { answer: excessive ? "unknown" : "no", evidence: "Its record cannot be read." },
    destinations: [],
    launch: { agent },
    schedulerFindings: [
      excessive
        ? { code: "limit_exceeded", at: origin, message: `${origin.source.file}: ${message}.` }
        : {
            code: "task_unreadable",
            at: origin,
            message: `The record of "${id}" fails at line ${placeOf(origin).line}: ${message}. Nothing in it runs until that is corrected.`,
          },
    ],
    settings: origin.source.text,
    repair: "its record cannot be read",
  };
}
