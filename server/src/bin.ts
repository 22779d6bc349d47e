#!/usr/bin/env node
// An editor that starts the server should not wait for the command line to load first.
void (process.argv.slice(2).join(" ") === "lsp --stdio" ? import("./hosts/lsp/main") : import("./hosts/cli/main"));
