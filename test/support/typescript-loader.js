// Lets the threads and child processes that a test starts run the TypeScript source unbuilt.
import { register } from "tsx/esm/api";

register();
