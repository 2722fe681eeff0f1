"""Where a file cannot tell, the reader asks."""

from adaboost_lab.data.values import Column
from adaboost_lab.text.messages import Detail, Message, say

# A column with one more convention decided, and a question if that could only be for the time being.
Settled = tuple[Column, Message | None]


def ask(code: str, column: Column, example: str, **details: Detail) -> Message:
    return say(code, column=column.name, value=example, **details)
