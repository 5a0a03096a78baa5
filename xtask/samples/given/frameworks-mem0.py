from brain_memory.mem0 import Memory

config = {"vector_store": {"config": {"path": "memories"}}}
old = Memory(store="old.brain")
old.add("I keep bees", user_id="mei")
