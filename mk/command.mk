# The command: its frame, query, stats and check.
