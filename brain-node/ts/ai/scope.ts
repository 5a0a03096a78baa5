import { invalid } from "../error.js";
import { Store } from "../store.js";

/** Whose memories a model has. The host chooses, and the model cannot. */
export interface MemoryScope {
  /** Whose brain is read and written. The default is `self`. */
  user?: string;
  /** The agent that is recorded as the writer. The default is `assistant`. */
  agent?: string | undefined;
  /** Read this project's memories and those with none, and write to it. */
  project?: string | undefined;
  /** The budget of a block of memories. The default is 1,000. */
  maxTokens?: number | undefined;
}

/** A misspelt `user`, or an id that turned out missing, would put everyone in one brain. */
export function checkArguments(store: Store, options: MemoryScope, ...others: string[]): void {
  if (!(store instanceof Store)) throw invalid("store must be an open Store");
  if ("user" in options && !(typeof options.user === "string" && options.user.trim())) {
    throw invalid(`user is ${JSON.stringify(options.user)}; give the name of a brain`);
  }
  const known = ["user", "agent", "project", "maxTokens", ...others];
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw invalid(`there is no option ${unknown}; there are: ${known.join(", ")}`);
  }
}

export async function blockFor(store: Store, scope: MemoryScope, query: string): Promise<string> {
  const { user: brain, project, maxTokens } = scope;
  return (await store.context({ query: query.trim() || null, brain, project, maxTokens })).text;
}

export function writerOf({ user, agent, project }: MemoryScope) {
  return { brain: user, agent: agent || "assistant", project };
}
