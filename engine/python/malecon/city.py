"""A city that is opened once, for any number of environments."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from malecon import _native

Path = str | os.PathLike[str]


class City:
    """A built-in city by its name, or a map, a town or a scenario by its path.

    `terrain` are elevation files, and `levels` set a scenario's parameters. It is pickled as these
    arguments, so another process opens it again.
    """

    def __init__(
        self,
        name: Path = "bahia",
        terrain: Path | Sequence[Path] = (),
        parked_cars: bool = False,
        levels: Mapping[str, object] | None = None,
    ) -> None:
        files = [terrain] if isinstance(terrain, str | os.PathLike) else list(terrain)
        words = {key: str(level) for key, level in (levels or {}).items()}
        self._arguments = (name, files, parked_cars, words)
        self.venue = _native.Venue(*self._arguments)

    @property
    def warnings(self) -> list[str]:
        """What was guessed or dropped."""
        return self.venue.warnings

    @property
    def credit(self) -> str:
        """To be shown with any picture of it."""
        return self.venue.credit

    def __reduce__(self) -> tuple[Any, ...]:
        return City, self._arguments

    def __deepcopy__(self, memo: dict[int, Any]) -> "City":
        return self  # it never changes

    def __repr__(self) -> str:
        return f"City({self._arguments[0]!r})"
