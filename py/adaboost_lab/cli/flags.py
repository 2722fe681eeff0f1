"""The command's arguments. Settings and reading options become flags straight from their tables."""

import argparse
import io
from collections.abc import Collection, Mapping, Sequence
from contextlib import redirect_stdout, suppress
from typing import Any, NoReturn, TypeVar

from adaboost_lab import __version__
from adaboost_lab.cli.terminal import Terminal
from adaboost_lab.data import ReadOptions
from adaboost_lab.settings import Settings
from adaboost_lab.settings.options import Option, Options
from adaboost_lab.text.messages import LabError, languages, render, say

Chosen = TypeVar("Chosen", bound=Options)

# A saved model has already settled these.
TRAINING_ONLY = (
    "label",
    "task",
    "positive",
    "pool",
    "weight",
    "kinds",
    "formats",
    "missing",
    "roles",
    "merge_label",
    "first_year",
)
# How the help shows a value, where its kind does not say enough.
SHOWN = {"missing": "NAME=WORD,WORD", "match_column": "NAME=COLUMN", "drawn_rows": '"N N N; N N N"'}
PLACEHOLDERS = {"integer": "N", "number": "X", "text": "NAME"}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise LabError("command.usage", problem=message, command=self.prog)


def language(words: Sequence[str] | None) -> str:
    """Read ahead of the other flags, whose help and errors it words."""
    ahead = _Parser("adaboost-lab", add_help=False, allow_abbrev=False)
    ahead.add_argument("--language", choices=languages(), default="en")
    return str(ahead.parse_known_args(words)[0].language)


def parse(words: Sequence[str] | None, terminal: Terminal) -> argparse.Namespace:
    """argparse ignores a failure to print --help or --version, so they go through the terminal."""
    printed = io.StringIO()
    try:
        with redirect_stdout(printed):
            return _parser(terminal.language).parse_args(words)
    except SystemExit:
        terminal.write(printed.getvalue())
        raise


def _parser(language: str) -> argparse.ArgumentParser:
    def text(code: str) -> str:
        return render(say(code), language)

    def add_command(name: str, about: str, usage: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=about, description=about, usage=f"%(prog)s {usage}", allow_abbrev=False)

    def add_options(command: argparse.ArgumentParser, title: str, table: Mapping[str, Option]) -> None:
        group = command.add_argument_group(title)
        for name, spec in table.items():
            group.add_argument(_flag(name), help=_help(name, spec, language), **_shape(name, spec))

    root = _Parser("adaboost-lab", description=text("command.about"), allow_abbrev=False)
    root.add_argument("--version", action="version", version=__version__, help=text("command.flag.version"))
    commands = root.add_subparsers(dest="command", required=True)
    train = add_command("train", text("command.train"), "FILE [--test FILE] [--save MODEL] [...]")
    predict = add_command("predict", text("command.predict"), "MODEL FILE [--output FILE] [...]")

    predict.add_argument("model", metavar="MODEL", help=text("command.flag.model"))
    for command in (train, predict):
        command.add_argument("file", metavar="FILE", help=text("command.flag.file"))
        command.add_argument("--json", action="store_true", help=text("command.flag.json"))
    for command in (root, train, predict):
        command.add_argument("--language", choices=languages(), help=text("command.flag.language"))
    train.add_argument("--test", metavar="FILE", help=text("command.flag.test"))
    train.add_argument("--save", metavar="MODEL", help=text("command.flag.save"))
    train.add_argument("--export", metavar="FILE.py", help=text("command.flag.export"))
    train.add_argument("--report", metavar="FILE.html", help=text("command.flag.report"))
    train.add_argument("--report-rows", action="store_true", help=text("command.flag.report-rows"))
    predict.add_argument("--output", metavar="FILE", help=text("command.flag.output"))

    reading = ReadOptions.table()
    reading_later = {
        name: spec for name, spec in reading.items() if name not in TRAINING_ONLY and not name.startswith("test_")
    }
    add_options(train, text("command.settings"), Settings.table())
    add_options(train, text("command.reading"), reading)
    add_options(predict, text("command.reading"), reading_later)
    return root


def chosen(kind: type[Chosen], arguments: argparse.Namespace, classes: Collection[str] = ()) -> Chosen:
    """The options given as flags. `classes` settles which "=" divides a pair such as <=50K.=<=50K."""
    values = {}
    for name, spec in kind.table().items():
        value = getattr(arguments, name, None)
        if value is None:
            continue
        if spec.kind == "pairs":
            right_sides = spec.words or [*classes, ""]
            value = dict(_pair(_flag(name), text, right_sides) for text in value)
        elif spec.kind in ("integer", "number"):
            value = _number(value)
        values[name] = spec.accept(name, value, _flag(name))
    return kind(**values)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _help(name: str, spec: Option, language: str) -> str:
    message = say("command.flag.option", label=say(f"option.{name}"), help=say(f"option.{name}.help"))
    text = render(message, language).replace("%", "%%")  # argparse takes it for a template.
    shows_default = spec.default and spec.kind != "switch"
    return f"{text} [{spec.default}]" if shows_default else text


def _shape(name: str, spec: Option) -> dict[str, Any]:
    """How argparse is to read the option, and to show its value in the help."""
    if spec.kind == "switch":
        is_automatic = spec.default is None
        return {"action": argparse.BooleanOptionalAction if is_automatic else "store_true"}
    if spec.kind == "pairs":
        shown = "NAME=" + "|".join(spec.words) if spec.words else "OLD=NEW"
        return {"action": "append", "metavar": SHOWN.get(name, shown)}
    if name.endswith("_lines"):
        return {"metavar": "N,N-N"}
    placeholder = [PLACEHOLDERS[spec.kind]] if spec.kind in PLACEHOLDERS else []
    return {"metavar": SHOWN.get(name, "|".join([*placeholder, *spec.words]))}


def _number(text: str) -> float | str:
    """Text that is no number is passed on, for the option to accept as a word or refuse."""
    for kind in (int, float):
        with suppress(ValueError):
            return kind(text)
    return text


def _pair(flag: str, text: str, right_sides: Collection[str]) -> tuple[str, str]:
    """The text divided at the "=" that leaves one of the expected right sides, or else at the middle one."""
    divisions = [(text[:at], text[at + 1 :]) for at, character in enumerate(text) if character == "="]
    if not divisions:
        raise LabError("command.not-a-pair", flag=flag, value=text)
    for left, right in divisions:
        if right in right_sides:
            return left, right
    return divisions[len(divisions) // 2]
