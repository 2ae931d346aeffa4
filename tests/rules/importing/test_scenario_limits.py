"""A short file cannot ask for much work."""

import pytest

from rules.engine.errors import Malformed
from rules.importing.documents import MAX_TABLES, read_toml
from rules.importing.scenario_file import set_up

FLEET = 'rules = "starwars"\nname = "Fleet"\n[[add]]\nship = "fighter"\ncount = 59\n'
FLEET += '[[add]]\nship = "x-wing"\nside = "blue"\n'
ENTRIES = {
    "set": 'stat = "hull"\nvalue = 9',
    "place": 'other = "B1"\nrange = "long"',
    "effect": 'name = "Luck"',
}


@pytest.mark.parametrize("table", ENTRIES)
def test_an_entry_counts_once_for_each_ship_that_it_names(table):
    entry = f'[[{table}]]\nship = "red"\n{ENTRIES[table]}\n'
    assert len(set_up(FLEET + entry * 5, {}).battle.ships) == 60
    with pytest.raises(Malformed, match="changes in all"):
        set_up(FLEET + entry * 1200, {})


def test_a_ship_that_is_named_again_and_again_counts_each_time():
    entry = f'[[set]]\nship = "{"r1," * 100}"\n{ENTRIES["set"]}\n'
    with pytest.raises(Malformed, match="changes in all"):
        set_up(FLEET + entry * 20, {})


@pytest.mark.parametrize(
    "line",
    ["a.b.c.d.e.f.g = 1", "[a . b.c.d.e.f.g]", "x = {'a'.\"b\".c.d.e.f.g = 1}"],
)
@pytest.mark.parametrize("before", ["", "t = '\"'\n", 't = """\\"""""\n', "# '''\n"])
def test_a_long_dotted_key_is_refused_before_it_is_parsed(before, line):
    with pytest.raises(Malformed, match="parts between dots"):
        read_toml(before + line, "ship")


def test_so_are_more_tables_than_any_battle_has():
    with pytest.raises(Malformed, match="more tables"):
        read_toml("\n".join(f"a{n}.b.c = 1" for n in range(MAX_TABLES)), "ship")


@pytest.mark.parametrize("quotes", ['"', "'", '"""', "'''"])
def test_dots_in_words_and_comments_are_only_text(quotes):
    dots = "W.a.i.t.i.n.g......."
    assert read_toml(f"a.b = {quotes}{dots}{quotes} # {dots}", "ship") == {"a": {"b": dots}}
