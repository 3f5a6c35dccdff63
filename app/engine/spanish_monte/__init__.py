"""Spanish Monte: a banking game with a state machine of its own."""
