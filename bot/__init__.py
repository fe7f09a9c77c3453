"""A Tower of Hanoi bot for Discord."""
