export * from "../paths/fileList";
