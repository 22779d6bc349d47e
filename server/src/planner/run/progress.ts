export { withAncestors } from "../schedule/task";
