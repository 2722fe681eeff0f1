"""A LaTeX table, and the mathematics that Markdown borrows from LaTeX."""

import re

from adaboost_lab.data.grid import Grid, Lines, Record

# What frames a table or draws its lines, with its arguments.
FRAME = re.compile(
    r"\\(?:begin|end|caption|label|cline|cmidrule|multicolumn)(?:\[\w*\]|\(\w*\))?(?:\{(?:[^{}]|\{[^{}]*\})*\}){1,2}"
    r"(?:\[[\w!]*\])?|\\(?:hline|\w+rule|centering|small|\[|\])|(?<!\\)%.*"
)
# A font's name, spacing, and the marks of mathematics.
MARKUP = re.compile(r"\\(?:text\w*|math\w*|bf|it|rm|bm|boldsymbol|emph)|\\[,;!()]|(?<!\\)[_${}]|\\")
# A whole line or cell between dollar signs, of which a price has only one.
MATHEMATICS = re.compile(r"^ *\$[^$]*=[^$]*\$\s*$|(?<![^\s|,;])\$[^\s$|,;](?:[^$|,;]*[^\s$|,;])?\$(?![^\s|,;])")


def is_latex(sample: list[str]) -> bool:
    rows = (FRAME.sub("", line).rstrip() for line in sample)
    return sample[0].lstrip().startswith("\\begin{") or any("&" in row and row.endswith("\\\\") for row in rows)


def open_latex(lines: Lines) -> Grid:
    records: list[Record] = []
    for number, line in enumerate(lines(), 1):
        for row in FRAME.sub("", line).split("\\\\"):
            if "&" in row:
                records.append((number, [_plain(cell).strip() for cell in re.split(r"(?<!\\)&", row)]))
    if len({number for number, _ in records}) < len(records):
        # Rows that share a line could not be told apart by its number.
        records = [(number, cells) for number, (_, cells) in enumerate(records, 1)]
    return Grid(form="typed", records=records.__iter__)


def without_mathematics(line: str) -> str:
    """Also without the bold type of a Markdown table."""
    line = line.replace("**", "") if line.startswith("|") else line
    return MATHEMATICS.sub(lambda found: _plain(found[0]), line)


def _plain(text: str) -> str:
    return MARKUP.sub("", text)
