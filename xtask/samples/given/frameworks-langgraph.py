from langgraph.graph import START, MessagesState, StateGraph

builder = StateGraph(MessagesState).add_node("chat", lambda state: state).add_edge(START, "chat")
