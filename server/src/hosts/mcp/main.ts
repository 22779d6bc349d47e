import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { version } from "../../../../package.json";
import { FORMAT_NAMES } from "../../planner";
import { addRunTools } from "./runTools";
import { addTools } from "./tools";

const instructions = `OrchPlan checks and schedules task lists for agents that work in parallel, and lands their work through git worktrees. It starts no agent: that is your part.
A list is markdown: the line "Use $select:", then one item for each task, with indented "- id:", "- scope:" (the paths or globs that it alone may change), "- depends_on:" and "- validation:" lines. It reads ${FORMAT_NAMES}.
Write the list and "check" it until it is ok. Then "start" gives each ready task a worktree, and "brief" the prompt for its worker. When a worker ends, "finish", given its last message, lands its work or says what is in the way. "reply" answers its question, and "allow" grants it a file. Then "start" again, until "status" says finished.`;

// Serves until standard input closes.
serveStdio(() => {
  const server = new McpServer({ name: "orchplan", title: "OrchPlan", version }, { instructions });
  addTools(server);
  addRunTools(server);
  return server;
});
