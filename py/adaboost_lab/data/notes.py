"""A plan's guesses in words, so that nothing is left out unseen."""

from adaboost_lab.data.plan import Plan
from adaboost_lab.data.source import line_list
from adaboost_lab.data.table import Table, some
from adaboost_lab.text.messages import Message, say


def notes_on(plan: Plan, table: Table) -> list[Message]:
    notes = notes_on_layout(table)
    if plan.is_pool:
        notes.append(say("pool.read.misses" if table.grid.is_pool else "pool.read.votes"))
    if plan.other_labels:
        others = [table.title(index) for index in plan.other_labels]
        numbers = [index + 1 for index in plan.other_labels]
        notes.append(say("data.label-guess", column=table.title(plan.label), others=others, numbers=numbers))

    for reason in ("row-number", "id", "text", "empty"):
        places = [index for index in plan.left_out if plan.columns[index].reason == reason]
        if places:
            notes.append(
                say(f"data.left-out.{reason}", count=len(places), columns=some(list(map(table.title, places))))
            )
    for index, each in enumerate(plan.columns):
        details = {"column": table.title(index), "number": index + 1}
        if each.role == "feature" and each.reason == "mixed":
            notes.append(say("data.mixed", **details))
        elif each.role == "ignore" and each.reason == "mixed":
            notes.append(say("data.mixed-unused", **details))
        elif each.role == "feature" and each.reason == "row-number" and len(plan.having("feature")) > 1:
            notes.append(say("data.counter", **details))
        elif each.role == "feature" and each.reason == "id" and len(plan.having("feature")) > 1:
            notes.append(say("data.shared-id", **details))
        elif index == plan.group:
            notes.append(say("data.group", **details))
        elif each.role == "weight" and not each.is_given:
            notes.append(say("data.weight-guess", **details))
        elif each.role == "name" and not each.is_given:
            notes.append(say("data.name-guess", **details))
    return notes


def notes_on_layout(table: Table) -> list[Message]:
    notes = list(table.notes)
    if guessed := [line.number for line in table.layout.skipped if line.reason != "chosen"]:
        every = line_list(set(guessed)) or ""
        notes.append(say("data.skipped-lines", count=len(guessed), lines=some(guessed), every=every))
    if doubtful := [line.number for line in table.layout.kept if line.reason != "chosen"]:
        every = line_list(set(doubtful)) or ""
        notes.append(say("data.maybe-total", count=len(doubtful), lines=some(doubtful), every=every))
    return notes
