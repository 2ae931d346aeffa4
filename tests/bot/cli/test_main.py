import json
import subprocess
import sys
from pathlib import Path

import pytest

from rules.importing.ship_file import write_ship
from rules.registry import RULE_SETS
from storage.store import Store
from tests.support.table import open_table

FLEET = RULE_SETS["starwars"].fleet()
DATABASE = "starship-referee.db"


def write(name, text):
    Path(name).write_text(text, "utf-8")
    return name


# ship


def test_one_ship_is_an_object_and_several_are_a_list(terminal):
    x_wing, bomber = write_ship(FLEET["x-wing"]), write_ship(FLEET["bomber"])
    code, out, _ = terminal("ship", write("one.toml", x_wing))
    assert (code, json.loads(out)["name"]) == (0, FLEET["x-wing"].name)
    _, out, _ = terminal("ship", write("two.toml", f"{x_wing}\n{bomber}"))
    assert [ship["name"] for ship in json.loads(out)] == [
        FLEET[k].name for k in ("x-wing", "bomber")
    ]


def test_open_questions_stay_out_of_the_json(terminal):
    nameless = write_ship(FLEET["x-wing"]).replace(FLEET["x-wing"].name, "")
    code, out, err = terminal("ship", write("ship.toml", nameless))
    assert (code, json.loads(out)["name"]) == (0, "Unnamed ship")
    assert "What is the ship called?" in err


@pytest.mark.parametrize(
    ("command", "file", "cause"),
    [
        ("ship", "absent.txt", "absent.txt: No such file"),
        ("ship", "prose.txt", "no ship"),
        ("ship", "huge.txt", "at most 2 MB"),
        ("verify", "absent.txt", "absent.txt: No such file"),
        ("verify", "prose.txt", "not a battle's JSON export"),
    ],
)
def test_a_bad_file_gives_its_cause(terminal, command, file, cause):
    write("prose.txt", "It is a period of civil unrest.")
    write("huge.txt", "x" * 3_000_000)
    code, out, err = terminal(command, file)
    assert (code, out) == (1, "")
    assert cause in err


def test_reading_a_ship_loads_nothing_heavy(tmp_path):
    file = write(tmp_path / "ship.toml", write_ship(FLEET["x-wing"]))
    command = [sys.executable, "-X", "importtime", "-m", "bot", "ship", file]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "rules.importing.ship_file" in loaded
    assert not loaded & {"discord", "sqlalchemy", "PIL"}


# verify


async def test_a_real_export_checks_out_and_a_doctored_one_does_not(terminal):
    async with open_table(f"sqlite:///{DATABASE}") as table:
        await table.duel()
        await table.say(table.ann, "roll", dice="d20")
        await table.say(table.gm, "battle end")
        export = await table.export()
    code, out, _ = terminal("verify", write("battle.json", json.dumps(export)))
    assert code == 0
    assert export["dice"][0]["hash"] in out

    roll = next(e["roll"] for step in export["steps"] for e in step["events"] if e.get("roll"))
    roll["faces"][0] = roll["faces"][0] % 20 + 1
    code, out, err = terminal("verify", write("battle.json", json.dumps(export)))
    assert (code, out) == (1, "")
    assert "the seed gives" in err


# backup


def test_a_backup_of_a_busy_database_holds_all_that_was_committed(terminal):
    store = Store(f"sqlite:///{DATABASE}")
    store.settings.put("saved", "yes")
    with store.database.transaction() as connection:
        connection.exec_driver_sql("CREATE TABLE half_done (a)")
        connection.exec_driver_sql("INSERT INTO half_done VALUES (1)")
        code, out, _ = terminal("backup")
    store.database.close()

    assert code == 0
    copy = Store(f"sqlite:///{out.strip()}")
    assert copy.settings.get("saved") == "yes"
    with copy.database.transaction() as connection:
        assert not connection.exec_driver_sql("SELECT * FROM half_done").all()
    copy.database.close()


def test_a_backup_neither_migrates_nor_overwrites(terminal, newer_database):
    newer_database.rename(DATABASE)
    before = Path(DATABASE).read_bytes()
    assert terminal("backup", "copy.db").code == 0
    for target in (DATABASE, write("precious.db", "precious")):
        code, _, err = terminal("backup", target)
        assert code == 1
        assert "exists" in err
    assert Path("precious.db").read_text() == "precious"
    assert Path(DATABASE).read_bytes() == before


def test_a_failed_backup_leaves_no_file(terminal, tmp_path):
    assert DATABASE in terminal("backup").err
    assert not list(tmp_path.iterdir())
    write(DATABASE, "These are not the tables that you are looking for.")
    assert "not a database" in terminal("backup").err
    assert list(tmp_path.iterdir()) == [tmp_path / DATABASE]


def test_postgres_is_left_to_its_own_tools(terminal, tmp_path):
    url = f"postgresql://me:hunter2@/db?host={tmp_path}"
    assert "pg_dump" in terminal("backup", DATABASE_URL=url).err
    code, out, _ = terminal("doctor")
    assert code == 0
    assert "not contacted" in out
    assert "hunter2" not in out


# doctor


def test_a_new_installation_is_healthy_without_a_token(terminal, tmp_path):
    code, out, _ = terminal("doctor")
    assert code == 0
    assert "Reset Token" in out
    assert "scenarios drawn" in out
    assert not list(tmp_path.iterdir())


def test_the_doctor_goes_on_after_a_bad_setting(terminal):
    code, out, _ = terminal("doctor", SHARD_COUNT="many")
    assert code == 1
    assert "SHARD_COUNT" in out
    assert "scenarios drawn" in out
