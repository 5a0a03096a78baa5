// One copy of the code serves both module systems, so `instanceof` holds across them.
export type * from "./index.js";
export { BrainError, Store } from "./index.js";
