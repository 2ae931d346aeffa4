"""The turns that a crew could take, scored for the engine's autopilot to choose among."""
