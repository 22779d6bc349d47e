import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { version } from "../../../../package.json";
import { addTools } from "./tools";

const instructions = `OrchPlan checks and schedules task lists for agents that work in parallel. It runs no task and writes no file.
A list is markdown: the line "Use $select:", then one item for each task, with indented "- id:", "- scope:" (the paths or globs that it alone may change), "- depends_on:" and "- validation:" lines. Task files of spec-kit, Kiro, Task Master and beads, and SLICES.md, are read too.
Write the list, "check" it until it is ok, ask "next" what can start, and "verify" each task's changes before they are merged.`;

// Serves until standard input closes.
const server = new McpServer({ name: "orchplan", title: "OrchPlan", version }, { instructions });
addTools(server);
void server.connect(new StdioServerTransport());
