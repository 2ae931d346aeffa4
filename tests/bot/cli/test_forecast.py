import json

import pytest

from rules.registry import RULE_SETS

WALKOVER = """
name = "Walkover"

[[add]]
ship = "gunboat"
count = 3
side = "blue"

[[add]]
ship = "shuttle"
"""


@pytest.mark.parametrize("rules", RULE_SETS)
def test_it_lists_the_bundled_keys(terminal, rules):
    code, out, _ = terminal("forecast", rules, "--list")
    assert code == 0 and "dogfight" in out.splitlines() and len(out.splitlines()) >= 7


def test_a_seed_gives_the_same_figures(terminal):
    first, second, other = (
        terminal("forecast", "starwars", "duel", "--fights", 4, "--seed", seed, "--json")
        for seed in (1, 1, 2)
    )
    report = json.loads(first.out)
    assert first == second != other and first.err == ""
    assert report["fights"] == 4 and report["actions"]["fire"] >= 4
    assert sum(each["share"] for each in report["endings"]) == 1
    assert sum(report["wins"].values()) + report["undecided"] == pytest.approx(1, abs=0.001)


def test_it_takes_a_file(terminal, tmp_path):
    (tmp_path / "mine.toml").write_text(WALKOVER)
    code, out, _ = terminal("forecast", "starwars", "mine.toml", "--fights", 2, "--seed", 1)
    assert code == 0 and "Easy: the players' chance to win is 100% ± 66" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("chess", "duel"), "chess"),
        (("starwars", "picnic"), "picnic"),
        (("starwars", "absent.toml"), "absent.toml: No such file"),
    ],
)
def test_a_mistake_is_named(terminal, arguments, cause):
    code, out, err = terminal("forecast", *arguments)
    assert (code, out) == (1, "") and cause in err
