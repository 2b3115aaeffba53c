// The build puts the library itself beside the scripts.
export { default } from "minisearch";
