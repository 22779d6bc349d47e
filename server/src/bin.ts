#!/usr/bin/env node
// Neither an editor that starts the server nor an agent that is about to edit should wait for the command line to load.
const words = process.argv.slice(2).join(" ");
if (words === "lsp --stdio") void import("./hosts/lsp/main");
else if (words === "guard") void import("./hosts/guard/main").then(({ guardEdit }) => guardEdit());
else void import("./hosts/cli/main");
