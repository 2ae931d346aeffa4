"""The wording of a forecast."""

from collections import Counter

from bot.features.forecast import words
from rules.forecast.fights import Ending, Fight, Way
from rules.forecast.tally import Tally


def fought(count, winner, ending, *lost):
    return (Fight(winner, ending, 5, 0.4, lost, Counter(T1=30, T2=10, Z1=0), Counter()),) * count


def tally(*fights):
    return Tally(frozenset({"blue"}), ("blue", "red"), sum(fights, ()))


def test_a_costly_win_says_why_it_is_hard():
    beaten = Ending(Way.BEATEN)
    verdict = words.verdict(tally(fought(57, "blue", beaten), fought(43, "blue", beaten, "R1")))
    assert verdict.startswith("Hard") and "lose a ship in 43%" in verdict


def test_the_details_say_what_decides_it():
    met, late = Ending(Way.MET, "Slice", "blue"), Ending(Way.OVERDUE, "Slice", "blue")
    fights = fought(70, "blue", met), fought(20, "red", late, "R1"), fought(10, "red", late, "R2")
    assert words.details(tally(*fights)) == [
        "They win when “Slice” is done (70%)",
        "They fail when time runs out for “Slice” (30%)",
        "With a ship lost they win 0%, and with none 100%",
        "Danger: T1 deals 75% of the enemy's damage; Z1 never does any damage",
        "Cost: 40% of the players' hull; a ship is lost in 30% of fights, R1 in 20%",
        "Length: about 5 rounds",
    ]
