"""An id whose rows share their label, such as a patient's in a table of visits.

With some of a patient's rows in training, a model needs only to recognise the patient to get the others right.
"""

import numpy as np

from adaboost_lab.data.guess.kinds import Field
from adaboost_lab.data.guess.roles import is_shared_id

# Rows with one id differ in their labels at most this often, beside any two rows.
MOST_DIFFERENCE = 0.25


def guess_group(fields: list[Field], label: Field) -> int | None:
    """The place of such a column. Of several, such as patient and family, the one with the largest groups."""
    ids = [field for field in fields if field is not label and is_shared_id(field)]
    ids.sort(key=lambda field: field.distinct)
    return next((field.index for field in ids if _fixes_label(field, label)), None)


def _fixes_label(field: Field, label: Field) -> bool:
    ids = field.cells.numbers(field.column)
    labels = label.cells.numbers(label.column)
    known = np.flatnonzero(~np.isnan(ids) & ~np.isnan(labels))
    by_id = known[ids[known].argsort(kind="stable")]
    ids, labels = ids[by_id], labels[by_id]

    differ = (labels[1:] != labels[:-1])[ids[1:] == ids[:-1]]
    shares = np.unique(labels, return_counts=True)[1] / len(labels)
    by_chance = 1 - np.square(shares).sum()
    return bool(differ.sum() < MOST_DIFFERENCE * by_chance * len(differ))
