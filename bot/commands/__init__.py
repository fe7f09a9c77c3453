"""The command layer: a request and plain arguments in, a reply out. Nothing here knows discord.py."""
