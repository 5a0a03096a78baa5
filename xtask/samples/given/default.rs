let store = brain_core::Store::open("agent.brain")?;
