"""Text whose cells are set apart by commas, semicolons, tabs, pipes or spaces."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice

from adaboost_lab.data.forms.spaced import spaced_width, split_on_spaces
from adaboost_lab.data.grid import COMMENT, Grid, Lines, Record, filled, usual_width
from adaboost_lab.data.limits import MAX_COLUMNS, check_shape
from adaboost_lab.data.values import is_value
from adaboost_lab.text.messages import LabError

# In order of preference. A Chinese keyboard types the full-width marks, often mixed with the plain ones.
MARKS = {"\t": "\t", ";": ";", "|": "|", ",": ",", "；": ";", "，": ",", "│": "|", " ": " "}
UNCUT = re.compile(r".*[;|\t]|-?[\d.]+(?:e[-+]\d+)?\s+\S", re.IGNORECASE)
# Stata's `list` frames a table of spaces, and numbers the rows outside the frame.
STATA_LINE = re.compile(r"^ *(\d+\. )?\|([^|\n]*)\|")
SAMPLE_LINES = 60


def open_delimited(lines: Lines, wanted: Lines, separator: str | None, has_apostrophe: bool) -> Grid:
    """The separator is guessed from the `wanted` lines."""
    said = (line for line in wanted() if line.strip() and not COMMENT.match(line) and not line.startswith("```"))
    sample = list(islice(said, SAMPLE_LINES))
    if not sample:
        raise LabError("data.empty")
    if separator is None and any(map(_is_stata_row, sample)):
        unframed = [STATA_LINE.sub(r"\2", line).lstrip(" ") for line in lines()].__iter__
        return open_delimited(unframed, unframed, " ", has_apostrophe)
    if (hint := sample[0].strip('"\n')).startswith("sep=") and hint[4:] in MARKS:
        separator = separator or MARKS[hint[4:]]

    mark = _choose_mark(sample, separator)
    quote = "'" if has_apostrophe and _has_single_quotes(lines, MARKS[mark]) else '"'
    width = spaced_width(sample, quote) if mark == " " else usual_width(_rows(sample, mark, quote))
    split = Splitter(mark, quote, width).split

    def records() -> Iterator[Record]:
        rest, line = lines(), 1
        while batch := list(islice(rest, SAMPLE_LINES)):
            found, line = split(batch, rest, line)
            yield from found

    # numpy knows neither full-width marks nor boxes.
    plain_split = split if mark == MARKS[mark] else None
    return Grid(form="text", records=records, source_lines=lines, split=plain_split, separator=MARKS[mark], quote=quote)


@dataclass(frozen=True)
class Splitter:
    mark: str
    quote: str
    # How many cells most lines have.
    width: int

    def split(self, batch: list[str], rest: Iterator[str], first_line: int) -> tuple[list[Record], int]:
        """The records that start in a batch, and the next line's number. A quoted cell may run on into `rest`."""
        if self.mark == " ":
            rows = (split_on_spaces(line, self.width, self.quote) for line in batch)
            return list(enumerate(rows, first_line)), first_line + len(batch)
        separator = MARKS[self.mark]
        if self.mark != separator:
            batch = [line.replace(self.mark, separator) for line in batch]
        if first_line == 1:
            # A quotation mark in the opening comments opens nothing.
            batch = [line.replace(self.quote, "") if COMMENT.match(line) else line for line in batch]

        lines = chain(batch, rest)
        reader = csv.reader(lines, delimiter=separator, quotechar=self.quote, skipinitialspace=True, strict=True)
        records = []
        while (done := reader.line_num) < len(batch):
            try:
                cells = next(reader)
            except csv.Error:
                cells = self._leniently(batch[done]) if reader.line_num == done + 1 else []
                if not cells:
                    raise LabError("data.open-quote", line=first_line + done) from None
            if cells and separator in cells[0]:
                cells = self._unwrapped(cells)
            records.append((first_line + done, cells))
        return records, first_line + reader.line_num

    def _leniently(self, line: str) -> list[str]:
        """Text after a closing quote does no harm, but a quote left open would swallow rows."""
        # R and MySQL put a backslash before a quotation mark inside a cell.
        line = line.replace(f"\\{self.quote}", self.quote * 2)
        rows = [] if line.count(self.quote) % 2 else _rows([line], self.mark, self.quote)
        return rows[0] if rows else []

    def _unwrapped(self, cells: list[str]) -> list[str]:
        """Excel puts a whole row in quotes if it has failed to split it."""
        inside = _rows(cells[:1], self.mark, self.quote) if filled(cells) == 1 else []
        is_row = inside and len(inside[0]) == self.width and (len(cells) < self.width or self.width > 2)
        return inside[0] if is_row else cells


def _is_stata_row(line: str) -> bool:
    found = STATA_LINE.fullmatch(line.rstrip())
    return bool(found and found[1])


def _rows(lines: list[str], mark: str, quote: str = '"') -> list[list[str]]:
    if mark == " ":
        return [split_on_spaces(line[: MAX_COLUMNS * 100]) for line in lines]
    rows: list[list[str]] = []
    plain = (line.replace(mark, MARKS[mark]) for line in lines)
    with suppress(csv.Error):
        rows.extend(csv.reader(plain, delimiter=MARKS[mark], quotechar=quote, skipinitialspace=True))
    return rows


def _has_single_quotes(lines: Lines, separator: str) -> bool:
    """Whether cells are in single quotes, as Weka and Python write them: each that opens a cell also closes one."""
    edge = re.escape(separator)
    cell = re.compile(rf"(?:^|{edge}) *(?:('(?:[^'\\]|\\.|'')*')(?= *(?:{edge}|$))|['\"])")
    found = False
    for line in lines():
        if ("'" in line or '"' in line) and not COMMENT.match(line):
            cells = cell.findall(line)
            if not all(cells):
                return False
            found = found or bool(cells)
    return found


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
    rows = _rows(sample, mark)
    widths = Counter(len(row) for row in reversed(rows) if len(row) > 1)
    if not widths:
        return 0, 1
    width, count = widths.most_common(1)[0]
    regular = [row for row in rows if len(row) == width]
    cells = [cell.strip() for row in regular[-4:] for cell in row[:50] if cell.strip()]
    words = [cell for cell in cells if not is_value(cell) or cell.endswith(",")]
    # Cutting inside quotes leaves the true separator between two of them.
    uncut = sum(any(f'"{other}"' in word for other in MARKS) for word in words)
    if mark == " ":
        uncut += sum(any(other in word for other in ",;|，；") for word in words)
    elif MARKS[mark] == "," and any(map(UNCUT.match, regular[0])):
        # Cutting "1,5;yes" at its decimal comma leaves "5;yes", in the first line as in the others.
        uncut += sum(bool(UNCUT.match(cell)) for cell in cells)
    evenness = count / len(rows)
    penalty = (len(words) + 2 * uncut) / max(len(cells), 1)
    return evenness * (3 - penalty), width
