"""Memory for the OpenAI Agents SDK. It needs the extra `brain-memory[openai-agents]`.

agent = Agent(name="Planner", tools=memory_tools(store, user="mei"))
await Runner.run(agent, "Plan dinner", session=BrainSession("monday", store, user="mei"))
"""

from ._recall import inject_memory, memory_tools
from ._session import BrainSession

__all__ = ["BrainSession", "inject_memory", "memory_tools"]
