"""A fight against the bot, with no GM."""
