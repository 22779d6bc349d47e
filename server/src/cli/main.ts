#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { description, version } from "../../../package.json";
import { Refusal } from "../refusal";
import { addAuditCommands } from "./commands/audit";
import { addHandoffCommands } from "./commands/handoff";
import { note } from "./output";

const COULD_NOT_DO_THE_JOB = 2;

const program = new Command("orchplan").description(description).version(version).exitOverride();
addHandoffCommands(program);
addAuditCommands(program);

program.parseAsync().catch((error: unknown) => {
  if (error instanceof Refusal) note(`orchplan: ${error.message}`);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : COULD_NOT_DO_THE_JOB;
});
