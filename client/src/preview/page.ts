export interface Assets {
  readonly script: string;
  readonly style: string;
  /** Where the editor serves the extension's files from. */
  readonly source: string;
}

/** The page holds no content of its own, and may load our script and style sheet and nothing else. */
export function page({ script, style, source }: Assets): string {
  const nonce = crypto.randomUUID();
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${source}; script-src 'nonce-${nonce}'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>OrchPlan</title>
<link rel="stylesheet" href="${style}">
</head>
<body><script nonce="${nonce}" src="${script}"></script></body>
</html>`;
}
