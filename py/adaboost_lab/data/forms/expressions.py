"""The value of a list as Python, R or MATLAB writes it. Python's parser reads it, and nothing is ever run."""

import ast
import math
import operator
import re
import warnings
from collections.abc import Callable
from typing import Any

from adaboost_lab.data.limits import check_spelled_out
from adaboost_lab.text.messages import LabError

# Quoted text, which the rewriting leaves alone.
QUOTED = r"""(?<![\w\])])(?:'[^'\n]*'|"[^"\n]*")"""
# R's and MATLAB's 1:6, and MATLAB's 0:2:10.
COLON_RANGE = re.compile(rf"{QUOTED}|(?<![\w.])(-?[\d.]+):(?:(-?[\d.]+):)?(-?[\d.]+)")
INNER_BRACKETS = re.compile(r"\[([^\[\]()]*)\]")
ITEM = re.compile(rf"{QUOTED}|[^\s,]+")
CONSTANTS = {"TRUE": True, "T": True, "true": True, "FALSE": False, "F": False, "false": False}
MISSING_NAMES = ("nan", "NaN", "NA")
# Functions that leave the values as they are.
WRAPPERS = "array asarray mat asmatrix tensor list tuple Series factor numeric integer categorical float32 float64"
METHODS = ("astype", "ravel", "flatten", "tolist", "copy")
IDLE_KEYWORDS = ("dtype", "levels", "stringsAsFactors", "name")
# Far more than the longest typed text spells out. Only ranges and repeats can reach it.
MOST_VALUES_MADE = 1_000_000


class NotUnderstood(Exception):
    """The expression does more than write values out."""


def _as_python(text: str) -> str:
    """R's and MATLAB's ways of writing a list, and what numpy prints, in Python's syntax."""

    def sequence(found: re.Match[str]) -> str:
        return f"seq({found[1]},{found[3]},{found[2] or 1})" if found[1] else found[0]

    def matrix(found: re.Match[str]) -> str:
        inside = found[1].replace("...\n", " ")
        if ";" not in inside and "," in inside:
            return found[0]
        rows = [f"[{','.join(ITEM.findall(row))}]" for row in re.split("[;\n]", inside) if row.strip()]
        return rows[0] if len(rows) == 1 else f"[{','.join(rows)}]"

    text = INNER_BRACKETS.sub(matrix, text.strip())
    text = re.sub(r"\]\s+\[", "],[", COLON_RANGE.sub(sequence, text))
    text = re.sub(r"(?<=[\])])'$", ".T", text).replace("as.", "").replace("[seq(", "[*seq(")
    return re.sub(rf"{QUOTED}|(?<=\d)(L)\b", lambda found: "" if found[1] else found[0], text)


def _parsed(text: str) -> ast.expr:
    # Python's warnings about escapes and numerals are meant for programmers.
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(text, mode="eval").body


class Evaluator:
    def __init__(self) -> None:
        # The variables so far, and those of them that an expression has used.
        self.known: dict[str, Any] = {}
        self.used: set[str] = set()
        self._values_made = 0

    def evaluate(self, text: str) -> Any:
        """A single value, a list, a list of lists, or a dict of lists."""
        try:
            value = self.value(_parsed(_as_python(text)))
            return _data_frame(value) if isinstance(value, list) and value and isinstance(value[0], dict) else value
        except LabError:
            raise
        except (SyntaxError, ValueError, TypeError, LookupError, ArithmeticError, RecursionError, MemoryError):
            raise NotUnderstood from None

    def counted(self, value: Any) -> Any:
        """Each of many short ranges may be within the limits, so they are also limited together."""
        self._values_made += len(flat(value))
        if self._values_made > MOST_VALUES_MADE:
            raise LabError("data.long-code")
        return value

    def value(self, node: ast.expr | None) -> Any:
        return self.counted(self._value(node))

    def _value(self, node: ast.expr | None) -> Any:
        match node:
            case ast.Constant(str() | int() | float() | None as constant):
                return constant
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, ast.Constant(int() | float() as number)):
                return -number if isinstance(sign, ast.USub) else number
            case ast.BinOp(left, ast.Div(), ast.Constant(int() as denominator)):
                return self.value(left) / denominator
            case ast.Name(name) if name in self.known:
                self.used.add(name)
                return self.known[name]
            case ast.Name(name) | ast.Attribute(ast.Name(), name) if name in MISSING_NAMES:
                return None
            case ast.Name(name):
                return CONSTANTS[name]
            case ast.List([ast.Starred(inner)]):
                return self.value(inner)
            case ast.List(items) | ast.Tuple(items):
                return [self.value(item) for item in items]
            case ast.Dict(keys, values):
                return {str(self.value(key)): self.value(each) for key, each in zip(keys, values, strict=True)}
            # In numpy, R and MATLAB these would be arithmetic, so they must be on Python's own lists.
            case ast.BinOp(ast.List([item]), ast.Mult(), times):
                return _rep(self.value(item), self.value(times))
            case ast.BinOp(ast.BinOp() as left, ast.Add(), ast.BinOp() | ast.List() as right):
                return [*self.value(left), *self.value(right)]
            case ast.Attribute(inner, "T"):
                return _transposed(self.value(inner))
            case ast.Subscript(inner, ast.Tuple([ast.Slice(None, None, None), ast.Constant(None) | ast.Attribute()])):
                return self.value(inner)  # [:, None] and [:, np.newaxis] make a list a column
            case ast.Call():
                return self._call(node)
        raise NotUnderstood

    def _call(self, call: ast.Call) -> Any:
        if isinstance(call.func, ast.Attribute) and call.func.attr in METHODS:
            return self.value(call.func.value)
        arguments = [self.value(each) for each in call.args]
        keywords = {str(each.arg): self.value(each.value) for each in call.keywords if each.arg not in IDLE_KEYWORDS}
        match call.func:
            case ast.Attribute(inner, "reshape"):
                return _reshape(self.value(inner), *flat(arguments))
            case ast.Name(name) | ast.Attribute(ast.Name(), name):
                if name in ("frame", "tibble", "table", "cbind"):
                    return dict(zip(map(ast.unparse, call.args), arguments, strict=True)) | keywords
                function: Callable[..., Any] = (lambda values: values) if name in WRAPPERS.split() else FUNCTIONS[name]
                return function(*arguments, **keywords)
        raise NotUnderstood


def flat(values: Any) -> list[Any]:
    return [item for each in values for item in flat(each)] if isinstance(values, list) else [values]


def _transposed(rows: list[Any]) -> list[Any]:
    return list(map(list, zip(*rows, strict=True))) if isinstance(rows[0], list) else rows


def _steps(start: float, step: float, count: float) -> list[float]:
    check_spelled_out(count)
    return [round(start + step * at, 12) for at in range(math.ceil(count))]


def _range(start: float, stop: float | None = None, step: float = 1) -> list[float]:
    if stop is None:
        start, stop = 0, start
    return _steps(start, step, (stop - start) / step)


def _seq(start: float, to: float, by: float = 1) -> list[float]:
    return _steps(start, by, math.floor(round((to - start) / by, 9)) + 1)


def _rep(values: Any, times: int = 1, each: int = 1) -> list[Any]:
    times, each = max(operator.index(times), 0), operator.index(each)
    check_spelled_out(max(len(flat(values)), 1) * each * max(times, 1))
    return [item for item in flat(values) for _ in range(each)] * times


def _reshape(values: list[Any], rows: int, columns: int = 1) -> list[Any]:
    items = flat(values)
    columns = len(items) // rows if columns == -1 else columns
    if len(items) % columns or rows not in (-1, len(items) // columns):
        raise NotUnderstood
    return [items[start : start + columns] for start in range(0, len(items), columns)]


def _matrix(values: list[Any], nrow: int = -1, ncol: int = -1, byrow: bool = False) -> list[Any]:
    """numpy's matrix takes rows. R's takes one list, and fills its columns first."""
    if nrow == ncol == -1:
        return values
    return _reshape(values, nrow, ncol) if byrow else _transposed(_reshape(values, ncol, nrow))


def _data_frame(data: Any = None, columns: list[str] | None = None) -> Any:
    if not data:
        return {}
    if isinstance(data, dict):
        return {name: data[name] for name in columns or data}
    if isinstance(data[0], dict):
        return {name: [row[name] for row in data] for name in columns or data[0]}
    return dict(zip(columns, _transposed(data), strict=True)) if columns else data


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "range": _range,
    "arange": _range,
    "linspace": lambda start, stop, num: _steps(start, (stop - start) / (num - 1), num),
    "seq": _seq,
    "rep": _rep,
    "c": lambda *values: flat(list(values)),
    "matrix": _matrix,
    "DataFrame": _data_frame,
}
