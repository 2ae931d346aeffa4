"""What a turn is for and how a pilot would put it, as a table that is read from the top."""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from rules.engine.planning.candidates import Aim

T = TypeVar("T")


class Purpose(NamedTuple, Generic[T]):
    """It names a turn that has been scored already. `T` is a rule set's outline of that turn."""

    aim: Aim
    words: str
    """A format, in which `it` is the outline."""
    fits: Callable[[T], object] = lambda _: True

    def reason(self, outline: T) -> str:
        words = self.words.format(it=outline)
        return words[0].upper() + words[1:]


def purpose_of(outline: T, purposes: Iterable[Purpose[T]]) -> Purpose[T]:
    """The first that fits. The last of a table fits anything."""
    return next(purpose for purpose in purposes if purpose.fits(outline))
