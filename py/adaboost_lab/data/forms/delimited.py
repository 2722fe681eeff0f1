"""Text whose cells are set apart by commas, semicolons, tabs, pipes or spaces."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice

from adaboost_lab.data.forms.spaced import spaced_width, split_on_spaces
from adaboost_lab.data.grid import Grid, Lines, Record, Text
from adaboost_lab.data.limits import MAX_COLUMNS, check_shape
from adaboost_lab.data.vocabulary import COMMENT, is_number
from adaboost_lab.text.messages import LabError

# In order of preference. A Chinese keyboard types the full-width marks, often mixed with the plain ones.
MARKS = {"\t": "\t", ";": ";", "|": "|", ",": ",", "；": ";", "，": ",", "│": "|", " ": " "}
EXCEL_HINT = re.compile(r'"?sep=([,;\t|])"?\s*', re.IGNORECASE)
UNCUT = re.compile(r".*[;|\t]|-?[\d.]+(?:e[-+]\d+)?\s+\S", re.IGNORECASE)
QUOTED_SEPARATOR = re.compile(r'"[,;|\t ]"')
# Stata's `list` frames a table of spaces, and numbers the rows outside the frame.
STATA_LINE = re.compile(r"^ *(\d+\. )?\|([^|\n]*)\|")
SAMPLE_LINES = 60


def open_delimited(lines: Lines, separator: str | None) -> Grid:
    sample = list(islice((line for line in lines() if line.strip() and not COMMENT.match(line)), SAMPLE_LINES))
    if not sample:
        raise LabError("data.empty")
    if separator is None and any((found := STATA_LINE.fullmatch(line.rstrip())) and found[1] for line in sample):
        return open_delimited(lambda: (STATA_LINE.sub(r"\2", line).lstrip(" ") for line in lines()), " ")
    if hint := EXCEL_HINT.fullmatch(sample[0]):
        separator = separator or hint[1]
    mark = _choose_mark(sample, separator)
    split = partial(_split, mark, spaced_width(sample) if mark == " " else 0)

    def records() -> Iterator[Record]:
        rest, line = lines(), 1
        while batch := list(islice(rest, SAMPLE_LINES)):
            found, line = split(batch, rest, line)
            yield from found

    text = Text(lines, split) if mark == MARKS[mark] else None
    return Grid(form="text", records=records, text=text, separator=MARKS[mark])


def _split(mark: str, width: int, batch: list[str], rest: Iterator[str], first_line: int) -> tuple[list[Record], int]:
    """The records that start in a batch of lines, and the next line's number. A quoted cell may run on into `rest`."""
    if mark == " ":
        return list(enumerate((split_on_spaces(line, width) for line in batch), first_line)), first_line + len(batch)
    separator = MARKS[mark]
    if mark != separator:
        batch = [line.replace(mark, separator) for line in batch]
    # A quotation mark in the opening comments opens nothing.
    if first_line == 1:
        batch = [line.replace('"', "") if line[:1] in "#%/" and COMMENT.match(line) else line for line in batch]
    reader = csv.reader(chain(batch, rest), delimiter=separator, skipinitialspace=True, strict=True)
    records = []
    while (done := reader.line_num) < len(batch):
        try:
            cells = next(reader)
        except csv.Error:
            # R and MySQL put a backslash before a quotation mark inside a cell.
            line, cells = batch[done].replace('\\"', '""'), []
            # Text after a closing quote does no harm, but a quote left open would swallow rows.
            if reader.line_num == done + 1 and line.count('"') % 2 == 0:
                with suppress(csv.Error):
                    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            if not cells:
                raise LabError("data.open-quote", line=first_line + done) from None
        records.append((first_line + done, cells))
    return records, first_line + reader.line_num


def _choose_mark(sample: list[str], separator: str | None) -> str:
    """The mark that cuts the lines most evenly, and into the most numbers."""
    text = "".join(sample)
    marks = [mark for mark, plain in MARKS.items() if separator in (None, plain) and mark in text]
    if separator is None and "\t" in marks and " " not in marks:
        marks.append(" ")
    # Splitting a line of millions of cells would take seconds and gigabytes.
    check_shape(0, max((text.count(mark) // (10 * len(sample)) for mark in marks if mark != " "), default=0))
    # A mark that the first line lacks lies inside the cells, if another cuts every line alike.
    counts = ({line.count(mark) for line in sample} for mark in marks if mark != " ")
    if any(len(each) == 1 and min(each) > 1 for each in counts):
        marks = [mark for mark in marks if mark == " " or mark in sample[0]]
    if len(marks) < 2:
        return marks[0] if marks else separator or " "
    fits = {mark: _fit(sample, mark) for mark in marks}
    if " " in fits and fits[" "][1] != fits.get("\t", (0, 0))[1]:
        # Spaces also occur inside cells. They compete on equal terms only with tabs used to line cells up.
        fits[" "] = (fits[" "][0] * 0.9, fits[" "][1])
    best = max(fits, key=lambda mark: fits[mark][0])
    # With one column there is no separator, and any mark but a space leaves its cells whole.
    return best if fits[best][0] else separator or "\t"


def _fit(sample: list[str], mark: str) -> tuple[float, int]:
    """How well a mark splits these lines, at best 3, and into how many cells."""
    if mark == " ":
        rows = [split_on_spaces(line[: MAX_COLUMNS * 100]) for line in sample]
    else:
        lines = (line.replace(mark, MARKS[mark]) for line in sample)
        rows = []
        with suppress(csv.Error):
            rows.extend(csv.reader(lines, delimiter=MARKS[mark], skipinitialspace=True))
    widths = Counter(len(row) for row in reversed(rows) if len(row) > 1)
    if not widths:
        return 0, 1
    width, count = widths.most_common(1)[0]
    regular = [row for row in rows if len(row) == width]
    cells = [cell.strip() for row in regular[-4:] for cell in row[:50] if cell.strip()]
    words = [cell for cell in cells if not is_number(cell)]
    # Cutting inside quotes leaves the true separator between two of them.
    uncut = sum(bool(QUOTED_SEPARATOR.search(word)) for word in words)
    if mark == " ":
        uncut += sum(any(other in word for other in ",;|，；") for word in words)
    elif MARKS[mark] == "," and any(map(UNCUT.match, regular[0])):
        # Cutting "1,5;yes" at its decimal comma leaves "5;yes", in the first line as in the others.
        uncut += sum(bool(UNCUT.match(cell)) for cell in cells)
    return count / len(rows) * (3 - (len(words) + 2 * uncut) / max(len(cells), 1)), width
