"""What a ship's expansion bays give it for boarding, read from their printed names."""

import re
from typing import NamedTuple

from rules.starfinder.design import Mount, StarfinderDesign, Weapon

TRAINING = {"typical": 0, "skilled": 2, "specialized": 4, "elite": 6}
"""The modifier to boarding attacks and to Boarding Resistance."""
FACILITIES = {"skilled": "basic", "specialized": "specialized", "elite": "elite"}
"""The grade of combat training facility that gives each."""
FACILITY, POD = "training facility", "breaching pod"
ROBOTS = "autonomous"

_MOST_PODS = 99


class Pods(NamedTuple):
    number: int
    robots: int | None
    """The training of the robots that man them, where the ship's own crew do not."""


def _named(design: StarfinderDesign, words: str) -> list[str]:
    return [bay.lower() for bay in design.bays if words in bay.lower()]


def training(design: StarfinderDesign) -> int:
    """Only the best facility counts, and one of no stated grade is basic."""
    facilities = " ".join(_named(design, FACILITY))
    grades = (TRAINING[crew] for crew, grade in FACILITIES.items() if grade in facilities)
    return max(grades, default=TRAINING["skilled"] if facilities else 0)


def pods(design: StarfinderDesign) -> Pods:
    counts = (re.search(r"\b\d{1,2}\b", bay) for bay in _named(design, POD))
    number = min(_MOST_PODS, sum(int(count[0]) if count else 1 for count in counts))
    robots = " ".join(_named(design, ROBOTS))
    skill = max((bonus for word, bonus in TRAINING.items() if word in robots), default=0)
    return Pods(number, skill if robots else None)


def launchers(design: StarfinderDesign) -> tuple[Weapon, ...]:
    """A pod flies as a long-range tracking weapon does, so it is fired as one."""
    if not (design.bays and (number := pods(design).number)):
        return ()
    launcher = Weapon(
        name="Breaching pod",
        mount=Mount.FORWARD,
        tracking=True,
        range=20,
        speed=8,
        damage="1d6",
        limited_fire=number,
        other_properties=("breaching",),
    )
    return (launcher,)
