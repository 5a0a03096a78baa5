from brain_memory import Store

store = Store("agent.brain")
memory = store.remember("Odile is my dentist").memory
store.remember("I like tea", brain="ada")
