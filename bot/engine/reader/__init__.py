"""Reads a list of moves however it was printed, in three stages that know nothing of particular formats.

1. `scan` reduces a line to its values (numbers and peg names) and the wording between them.
2. `table` finds the run of lines that are alike, and parts it from titles and footers.
3. `columns` decides once, for the whole list, what each column means.

Whatever stays open gives several readings. The caller acts only if they agree.
"""

from bot.engine.reader.columns import Reading, read_list, read_typed

__all__ = ["Reading", "read_list", "read_typed"]
