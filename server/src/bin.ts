#!/usr/bin/env node
// An editor that starts the server should not wait for the command line to load.
if (process.argv.slice(2).join(" ") === "lsp --stdio") void import("./hosts/lsp/main");
else void import("./hosts/cli/main");
