"""Working something out once for a frozen model, however often it is asked for."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def remembered(work: F) -> F:
    """A `cached_property` that takes arguments, for a function whose first is a frozen model.

    The answers stay with that model, so a copy made by `but` starts afresh. The other arguments
    are positional and immutable, and are told apart by identity, since a ship is slow to compare.
    They are kept as long as the model is, so it should be the shortest-lived of them.
    """

    @wraps(work)
    def recall(model: Any, *args: Any) -> Any:
        answers, key = model.remembered, (work, *map(id, args))
        if not (known := answers.get(key)):
            # Keeping the arguments keeps their ids. Of two threads' answers, both get the first.
            known = answers.setdefault(key, (work(model, *args), args))
        return known[0]

    return cast(F, recall)
