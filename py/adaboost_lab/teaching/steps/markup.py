"""The working as LaTeX or Markdown: how each spells a heading, a formula, a table, and text that must stay text."""

import re
from abc import ABC, abstractmethod
from base64 import b64encode

from adaboost_lab.teaching.steps.drawing import COLOURS, Drawing, svg, tikz
from adaboost_lab.teaching.steps.parts import Cell, Math, Step
from adaboost_lab.text.messages import Message, render

# A chain of terms that is longer than this, less its commands, would overrun a printed line.
LONGEST_CHAIN = 70


class Markup(ABC):
    def __init__(self, language: str) -> None:
        self.language = language

    def cell(self, cell: Cell) -> str:
        if isinstance(cell, Math):
            return f"${cell.tex}$"
        return self.escape(self.in_one_line(cell))

    def in_one_line(self, words: str | Message) -> str:
        return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", render(words, self.language))

    def step(self, step: Step) -> list[str]:
        blocks = []
        for line in step.lines:
            blocks += [self.cell(line.words)] if line.words else []
            if line.rule:
                blocks.append(f"{self.cell(Math(' '.join(line.terms)))} {self.cell(line.rule)}")
            elif line.terms:
                blocks.append(self.formula(_chain(line.terms)))
        if table := step.table:
            blocks += [self.cell(table.caption)] if table.caption else []
            head, *rows = ([self.cell(cell) for cell in row] for row in (table.head, *table.rows))
            blocks.append(self.table(head, rows))
        return blocks

    @abstractmethod
    def escape(self, text: str) -> str: ...
    @abstractmethod
    def heading(self, level: int, words: Cell) -> str: ...
    @abstractmethod
    def formula(self, tex: str) -> str: ...
    @abstractmethod
    def table(self, head: list[str], rows: list[list[str]]) -> str: ...
    @abstractmethod
    def figure(self, drawing: Drawing) -> str: ...

    def document(self, blocks: list[str]) -> str:
        return "\n\n".join(blocks) + "\n"


def _chain(terms: list[str]) -> str:
    if len(terms) < 3 or len(re.sub(r"\\[a-zA-Z]+|[{}_^ ]", "", "".join(terms))) <= LONGEST_CHAIN:
        return " ".join(terms)
    return rf"\begin{{aligned}} {terms[0]} &" + r" \\ &".join(terms[1:]) + r" \end{aligned}"


class Markdown(Markup):
    def __init__(self, language: str) -> None:
        super().__init__(language)
        # The pictures themselves go at the end of the file, so that its text stays readable.
        self._pictures: list[str] = []

    def escape(self, text: str) -> str:
        # The last three keep a label from starting a list, or from becoming a link by itself.
        return re.sub(r"[\\`*_\[\]<>|$&#~@]|^[-+](?= )|(?<=\d)[.)](?= )|:(?=//)|(?<=www)\.", r"\\\g<0>", text)

    def heading(self, level: int, words: Cell) -> str:
        return f"{'#' * level} {self.cell(words)}"

    def formula(self, tex: str) -> str:
        return f"$$\n{tex}\n$$"

    def table(self, head: list[str], rows: list[list[str]]) -> str:
        return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["--:"] * len(head), *rows))

    def figure(self, drawing: Drawing) -> str:
        name = f"figure-{len(self._pictures) + 1}"
        picture = svg(drawing, self.in_one_line)
        self._pictures.append(f"[{name}]: data:image/svg+xml;base64,{b64encode(picture.encode()).decode()}")
        caption = self.cell(drawing.caption)
        return f"![{caption}][{name}]\\\n*{caption}*"

    def document(self, blocks: list[str]) -> str:
        return super().document([*blocks, *self._pictures])


class Latex(Markup):
    ESCAPES = str.maketrans(
        {
            **{special: f"\\{special}" for special in "{}$&#%_"},
            # Braces keep these from forming a ligature, or from being read as an option of the \\ before them.
            **{special: f"{{{special}}}" for special in "[]*-"},
            "\\": r"\textbackslash{}",
            "^": r"\textasciicircum{}",
            "~": r"\textasciitilde{}",
            "<": r"\textless{}",
            ">": r"\textgreater{}",
            "|": r"\textbar{}",
            "`": r"\textasciigrave{}",
            '"': r"\texttt{\char34}",
            "≤": r"$\le$",
            "≠": r"$\ne$",
            "−": "$-$",
            "α": r"$\alpha$",
            "ε": r"$\varepsilon$",
            "≥": r"$\ge$",
            "ᵢ": "$_i$",
            "✓": r"$\surd$",
            "✗": r"$\times$",
            "⋯": r"$\cdots$",
            "→": r"$\to$",
        }
    )

    def escape(self, text: str) -> str:
        return text.translate(self.ESCAPES)

    def heading(self, level: int, words: Cell) -> str:
        return rf"\{'sub' * (level - 1)}section*{{{self.cell(words)}}}"

    def formula(self, tex: str) -> str:
        return rf"\[ {tex} \]"

    def table(self, head: list[str], rows: list[list[str]]) -> str:
        top, *body = (" & ".join(row) + r" \\" for row in (head, *rows))
        start = rf"\begin{{center}}\fit{{\begin{{tabular}}{{{'r' * len(head)}}}"
        return "\n".join([start, r"\hline", top, r"\hline", *body, r"\hline", r"\end{tabular}}\end{center}"])

    def figure(self, drawing: Drawing) -> str:
        # One box, so that no page ends between a picture and its caption.
        picture = rf"\fit{{{tikz(drawing, self.cell)}}}"
        start = r"\begin{center}\begin{minipage}{\linewidth}\centering"
        return "\n".join([start, picture, "", rf"\small {self.cell(drawing.caption)}", r"\end{minipage}\end{center}"])

    def document(self, blocks: list[str]) -> str:
        # A blank line before a formula would start an empty paragraph.
        body = super().document(blocks).replace("\n\n\\[", "\n\\[")
        preamble = [
            "% !TeX program = xelatex",
            r"\documentclass{article}",
            r"\usepackage[margin=2cm]{geometry}",
            r"\usepackage{amsmath,graphicx,tikz}",
            *(rf"\definecolor{{{name}}}{{HTML}}{{{colour}}}" for name, colour in COLOURS.items()),
            r"\newcommand{\fit}[1]{\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{#1}}",
            r"\setlength{\parindent}{0pt}",
            r"\setlength{\parskip}{0.5em}",
        ]
        if re.search("[^\x00-\u024f\u2010-\u2027]", body):
            # The Chinese fonts also hold the Greek and Cyrillic letters that the Latin ones lack.
            preamble += [r"\usepackage[scheme=plain]{ctex}", r'\xeCJKDeclareCharClass{CJK}{"0370 -> "04FF}']
        return "\n".join([*preamble, r"\begin{document}", "", body, r"\end{document}", ""])
