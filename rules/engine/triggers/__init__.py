"""When this happens, do that: a table of cues, a table of consequences, and their firing."""
