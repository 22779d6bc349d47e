// A plain command that stands in for a judging agent.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { folderWith } from "../scratch";

const PROGRAM = `
const fs = require("node:fs");
const log = require("node:path").join(__dirname, "calls.json");
const calls = fs.existsSync(log) ? JSON.parse(fs.readFileSync(log, "utf8")) : [];
const answer = require("./answers.json")[calls.length];
const copies = Object.fromEntries(fs.readdirSync(".").map((name) => [name, fs.readFileSync(name, "utf8")]));
calls.push({ brief: fs.readFileSync(0, "utf8"), folder: process.cwd(), copies, pid: process.pid });
fs.writeFileSync(log + ".new", JSON.stringify(calls));
fs.renameSync(log + ".new", log);
if (answer === undefined) setInterval(() => {}, 1000);
else console.log(answer);
`;

export const inBlock = (answer) => `My judgement:\n\n\`\`\`json\n${JSON.stringify(answer, undefined, 2)}\n\`\`\`\n`;

export const opinion = (task, quote, finding = "It is vague.") => ({
  task,
  quote,
  finding,
  consequence: "Runs will differ.",
});

/** It prints these answers, one for each call, and after them never answers. `calls` is what it was handed. */
export function agentAnswering(...answers: string[]) {
  const folder = folderWith({ "agent.cjs": PROGRAM, "answers.json": JSON.stringify(answers) });
  const log = join(folder, "calls.json");
  return {
    command: `"${process.execPath}" "${join(folder, "agent.cjs")}"`,
    calls: () => (existsSync(log) ? JSON.parse(readFileSync(log, "utf8")) : []),
  };
}
