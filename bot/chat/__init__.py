"""The client, the wire, the courier and the error boundary: the only user of discord.py."""
