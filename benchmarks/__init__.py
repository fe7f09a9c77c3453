"""`make bench`: the real process over loopback, beside bare discord.py and its peers, in one run. Linux only."""
