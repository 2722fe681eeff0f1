"""Options declared once, as dataclass fields, for the page's controls, share links and the command's flags.

The catalogue holds an option's label as `option.NAME`, its help as `option.NAME.help`,
and each of its words as `option.NAME.WORD`.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields
from numbers import Real
from typing import Any, Literal, Self

from adaboost_lab.text.messages import LabError, Message, say
from adaboost_lab.text.numbers import significant

Kind = Literal["integer", "number", "choice", "switch", "text", "pairs"]
OptionValue = str | float | bool | Mapping[str, str]
# Only the options that were set, by name.
OptionValues = Mapping[str, OptionValue]


@dataclass(frozen=True)
class Option:
    """What one option accepts. A default of None means "decide from the data"."""

    kind: Kind
    default: OptionValue | None = None
    low: float = 0
    high: float = 0
    # The choices; for a number, words accepted in its place; for pairs, the values allowed (any, if empty).
    words: Collection[str] = ()

    def accept(self, name: str, value: Any, shown: str | None = None) -> Any:
        """The value in its proper type, or a LabError that says what is allowed, calling the option `shown`."""
        if value is None:
            return self.default
        if self.kind in ("integer", "number") and isinstance(value, Real) and not isinstance(value, bool):
            number = value if isinstance(value, int) else float(value)
            if self.low <= number <= self.high and (self.kind == "number" or number == int(number)):
                return int(number) if self.kind == "integer" else float(number)
        elif self._fits(value):
            return value
        raise LabError("option.refused", name=shown or say(f"option.{name}"), value=str(value), allowed=self._allowed())

    def _fits(self, value: Any) -> bool:
        if self.kind == "switch":
            return isinstance(value, bool)
        if self.kind == "pairs":
            return isinstance(value, Mapping) and all(
                isinstance(key, str) and self._is_word(word) for key, word in value.items()
            )
        return self._is_word(value) and (self.kind == "text" or bool(self.words))

    def _is_word(self, value: Any) -> bool:
        return isinstance(value, str) and (not self.words or value in self.words)

    def _allowed(self) -> list[Message | str]:
        if self.kind == "choice":
            return list(self.words)
        low, high = (significant(bound, 10) for bound in (self.low, self.high))
        return [say(f"option.allowed.{self.kind}", low=low, high=high), *self.words]


def option(kind: Kind, default: Any = None, *, low: float = 0, high: float = 0, words: Collection[str] = ()) -> Any:
    """Declare a field of an `Options` dataclass."""
    default = {} if kind == "pairs" else default
    return field(default=None, metadata={"option": Option(kind, default, low, high, words)})


@dataclass(frozen=True)
class Options:
    """A set of options, checked as it is made."""

    def __post_init__(self) -> None:
        for name, spec in self.table().items():
            object.__setattr__(self, name, spec.accept(name, getattr(self, name)))

    def chosen(self) -> OptionValues:
        """The options that are not at their defaults, as `parse` takes them."""
        return {name: value for name, spec in self.table().items() if (value := getattr(self, name)) != spec.default}

    @classmethod
    def table(cls) -> dict[str, Option]:
        return {each.name: each.metadata["option"] for each in fields(cls)}

    @classmethod
    def parse(cls, values: Mapping[str, Any]) -> Self:
        """Make options from values that came from outside, such as a link."""
        if unknown := sorted(values.keys() - cls.table().keys()):
            raise LabError("option.unknown", names=unknown)
        return cls(**values)
