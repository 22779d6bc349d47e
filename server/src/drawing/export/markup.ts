import { printable } from "../../base/text/words";

/** Text that is known to be markup. Only the `markup` tag makes it, so nothing else can pass for it. */
class Markup {
  constructor(readonly source: string) {}
}

export type { Markup };

type Part = Markup | string | number | false | undefined | readonly Part[];

/** One line that XML and Mermaid can hold: no control characters, half surrogates or noncharacters. */
export const legible = (text: string): string =>
  printable(text.replace(/\s+/g, " ")).replace(/[\p{Cs}\ufffe\uffff]/gu, "\ufffd");

function write(part: Part): string {
  if (part instanceof Markup) return part.source;
  if (part === false || part === undefined) return "";
  if (typeof part === "object") return part.map(write).join("");
  return legible(String(part)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template for SVG and HTML that escapes everything put into it. */
export const markup = (strings: TemplateStringsArray, ...parts: Part[]): Markup =>
  new Markup(strings.map((text, index) => text + write(parts[index])).join(""));

/** One file with no script and nothing to fetch. */
export const htmlPage = (title: string, style: Markup, main: Markup): Markup => markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · OrchPlan</title>
<style>${style}</style>
</head>
<body>
<main>
${main}</main>
</body>
</html>`;
