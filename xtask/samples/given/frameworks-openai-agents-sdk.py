from functools import partial

import agents
from agents.testing import ScriptedModel, assistant_message

from brain_memory import Store

agents.set_tracing_disabled(True)
store = Store("agent.brain")
Agent = partial(agents.Agent, model=ScriptedModel([[assistant_message("Risotto.")]]))
Runner, RunConfig = agents.Runner, agents.RunConfig
