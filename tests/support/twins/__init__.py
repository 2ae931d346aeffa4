"""One seeded script, played with or without hidden ships, and all that the players get from it.

The open script chooses only from what players are shown, and the secret one has dice of its own.
So two worlds stay in step for exactly as long as nothing gives a hidden ship away.
"""
