// Runs a program in the empty network that `unshare` made, where one port on loopback leads to the scripted model.
// Arguments: the model's socket file, the port, and the program with its own.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";

const [socket, port, program, ...args] = process.argv.slice(2);
execFileSync("ip", ["link", "set", "lo", "up"], { env: { PATH: "/usr/sbin:/sbin:/usr/bin:/bin" } });
const bridge = createServer((agent) => pipeline(agent, connect(socket), agent, () => undefined));
await once(bridge.listen(Number(port), "127.0.0.1"), "listening");
const [status] = await once(spawn(program, args, { stdio: "inherit" }), "exit");
process.exit(status ?? 1);
