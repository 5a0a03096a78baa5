import llama_index.core.memory
from llama_index.core.agent.workflow import FunctionAgent
from llama_index.core.llms.mock import MockFunctionCallingLLM

from brain_memory import Store

store = Store("agent.brain")
agent = FunctionAgent(llm=MockFunctionCallingLLM(is_chat_model=True), streaming=False)
Memory = llama_index.core.memory.Memory
