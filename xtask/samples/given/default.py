from brain_memory import Store

store = Store("agent.brain")
