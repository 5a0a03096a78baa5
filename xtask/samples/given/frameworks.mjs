import { MockLanguageModelV4 } from "ai/test";
import { Store } from "brain-memory";

globalThis.store = await Store.open("agent.brain");
globalThis.model = new MockLanguageModelV4({
  doGenerate: {
    content: [{ type: "text", text: "Risotto." }],
    finishReason: { unified: "stop" },
    usage: { inputTokens: { total: 1 }, outputTokens: { total: 1 } },
    warnings: [],
  },
});
