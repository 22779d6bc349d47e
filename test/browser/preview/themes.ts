const NAMES = [
  "editor-background",
  "editor-foreground",
  "focusBorder",
  "textLink-foreground",
  "input-background",
  "input-foreground",
  "button-background",
  "button-foreground",
  "editorWarning-foreground",
  "editorError-foreground",
  "charts-blue",
  "charts-green",
  "charts-purple",
  "contrastBorder",
];

const theme = (classes: string, colours: string) => ({
  classes,
  variables: {
    "font-family": "system-ui, Ubuntu, 'Droid Sans', sans-serif",
    "editor-font-family": "'Droid Sans Mono', monospace",
    ...Object.fromEntries(colours.split(" ").map((colour, index) => [NAMES[index], `#${colour}`])),
  },
});

/** What VS Code puts on a webview's page in its built-in themes. */
export const THEMES = {
  light: theme("vscode-light", "fff 3b3b3b 005fb8 005fb8 fff 3b3b3b 005fb8 fff bf8803 e51400 0063d3 388a34 652d90"),
  dark: theme("vscode-dark", "1f1f1f ccc 0078d4 4daafc 313131 ccc 0078d4 fff cca700 f14c4c 59a4f9 89d185 b180d7"),
  "high-contrast": theme(
    "vscode-high-contrast",
    "000 fff f38518 21a6ff 000 fff 000 fff ffd370 f48771 59a4f9 89d185 b180d7 6fc3df",
  ),
  "high-contrast-light": theme(
    "vscode-high-contrast vscode-high-contrast-light",
    "fff 292929 006bbd 0f4a85 fff 292929 0f4a85 fff 895503 b5200d 0063d3 374e06 652d90 0f4a85",
  ),
};
