// Memory for the Vercel AI SDK. Only its types are imported, so this loads wherever Brain does.
export { type MiddlewareOptions, memoryMiddleware } from "./middleware.js";
export type { MemoryScope } from "./scope.js";
export { type MemoryTools, memoryTools } from "./tools.js";
