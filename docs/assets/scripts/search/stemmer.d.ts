// The build puts the library itself beside the scripts.
export { stemmer } from "stemmer";
