export type * from "./index.js";
export { memoryMiddleware, memoryTools } from "./index.js";
