"""The ships that come with a rule set."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from types import MappingProxyType

from rules.engine.design import Design
from rules.engine.ship_format import loads, validate


@cache
def load_fleet(package: str, model: type[Design]) -> Mapping[str, Design]:
    """Each ship file in the package's `ships` folder, by its stem."""
    ships = {
        file.name.removesuffix(".toml"): validate(model, loads(file.read_text("utf-8")))
        for file in sorted((files(package) / "ships").iterdir(), key=lambda file: file.name)
        if file.name.endswith(".toml")
    }
    return MappingProxyType(ships)
