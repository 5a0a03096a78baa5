"""A LangGraph store on a brain file. It needs the extra `brain-memory[langgraph]`.

graph = builder.compile(store=BrainStore("agent.brain"))
"""

from ._store import BrainStore

__all__ = ["BrainStore"]
