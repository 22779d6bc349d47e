/** Apart from its reader, which is loaded only for a project that has the file. */
export const CONFIG_FILE = ".orchplan.json";
