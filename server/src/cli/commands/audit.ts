import type { Command } from "commander";

export const addAuditCommands: (program: Command) => void = () => undefined;
