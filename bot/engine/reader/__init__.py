"""Reads a list of moves however it was printed, in stages that know nothing of particular formats.

1. `scan` reduces a line to its values (numbers and peg names) and the wording between them.
2. `rows` cuts the text at its line breaks or, if the moves run together, after every so many values.
3. `table` finds the run of rows that are alike, and parts it from titles and footers.
4. `columns` decides once, for the whole list, what each column means.
5. `readings` tries the cuts, and turns the best layouts into steps.

Whatever stays open gives several readings. The caller acts only if they agree.
"""

from bot.engine.reader.readings import Reading, read_list, read_typed

__all__ = ["Reading", "read_list", "read_typed"]
