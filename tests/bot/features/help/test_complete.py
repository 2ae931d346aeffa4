"""The help and the docs name only what exists, and the help knows all that does."""

import ast
import re
from functools import cache
from pathlib import Path

from bot.features.help import index, search
from bot.features.help.guides import topics
from bot.ui.declare import COMMANDS, TAPS, Slash, Tap
from bot.ui.panels import CALL, PANELS
from bot.ui.reply import Button
from bot.ui.who import Who

ROOT = Path(__file__).parents[4]
HELP = ROOT / "bot/features/help"
GROUPS = {path.partition(" ")[0] for path in COMMANDS}
NAME_NO_BUTTONS = {"hosting.md", "performance.md"}
NOT_LABELS = {"Dice that can be checked", "Copy the memory"}
"""Bold for another reason."""
BOLD = re.compile(r"\*\*([^*]+?)\*\*")


@cache
def sources():
    paths = (path for top in ("bot", "rules") for path in (ROOT / top).rglob("*.py"))
    return {path: path.read_text() for path in paths if HELP not in path.parents}


def texts():
    for key, (_, lines) in topics().items():
        yield f"/help topic:{key}", "\n".join(lines)
    for path in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))):
        yield path.name, path.read_text()


def faults_in_commands(text):
    for code in re.findall(r"`(/[a-z][^`\n]*)`|^(/[a-z].*)", text, re.M):
        typed = "".join(code)
        group, sub, *_ = *typed[1:].split(), ""
        if "/" in group:
            continue  # A path on the host.
        command = COMMANDS.get(f"{group} {sub}") or COMMANDS.get(group)
        if not command:
            if group not in GROUPS or sub:
                yield typed
            continue
        options = {option.name for option in command.options}
        if not {*re.findall(r" (\w+):", typed)} <= options:
            yield typed


def named_buttons(text):
    """Whatever is bold, but for quoted posts, figures, and words that lead a paragraph."""
    prose = "\n".join(line for line in text.splitlines() if not line.lstrip().startswith(">"))
    labels = (" ".join(label.split()) for label in BOLD.findall(prose))
    return {label for label in labels if label[0].isupper() and label[-1] not in ".:,"}


def is_written(label):
    """As a string in the source, where a part of it may be filled in."""
    label = label.rstrip("…").casefold()
    return label in written() or " ".join(label.split()[:2]) + " " in written()


@cache
def written():
    data = (path.read_text() for path in (ROOT / "rules").rglob("*.toml"))
    strings = re.findall(r'"([^"\n{]+)["{]', "\n".join((*sources().values(), *data)))
    return {re.sub(r"( \(\w+\)|[:… ]+)$", "", text).casefold() for text in strings} | {
        text.casefold() for text in strings
    }


def fixed_labels():
    """Of the buttons in Discord's messages, with the file that makes each."""
    for path, source in sources().items():
        if "Button(" in source and "cli" not in path.relative_to(ROOT).parts:
            for node in ast.walk(ast.parse(source)):
                if isinstance(node, ast.Call) and ast.unparse(node.func) == "Button" and node.args:
                    first = node.args[0]
                    either = (first.body, first.orelse) if isinstance(first, ast.IfExp) else [first]
                    for label in either:
                        if isinstance(label, ast.Constant):
                            yield label.value, path.relative_to(ROOT)


def test_every_command_and_button_that_the_help_or_the_docs_name_exists():
    faults = []
    for name, text in texts():
        faults += [f"{name}: no such command or option: {c}" for c in faults_in_commands(text)]
        faults += [
            f"{name}: **{label}** is no label in the source. Correct it, or add it to NOT_LABELS"
            for label in named_buttons(text) - NOT_LABELS
            if name not in NAME_NO_BUTTONS and not is_written(label)
        ]
    faults += [
        f"{panel.where}: “{label}” is no label in the source. Take it out"
        for panel in PANELS
        for label in panel.buttons
        if not is_written(label)
    ]
    assert not faults, "\n".join(faults)


def finds_a_page(name):
    return any(entry.name == name and entry.pages for entry in search.found(name)[:5])


def test_every_command_and_every_fixed_button_finds_a_page():
    faults = [f"/{path} finds no page" for path in COMMANDS if not finds_a_page(f"/{path}")]
    described = {label for panel in PANELS for label in panel.buttons}
    faults += [
        f"Say what “{label}” ({path}) does: declare it on its tap with Panel.button"
        for label, path in dict(fixed_labels()).items()
        if not (label in described and finds_a_page(label))
    ]
    assert not faults, "\n".join(faults)
    assert {page for entry in index.entries() for page in entry.pages} == topics().keys()


def test_the_checks_notice_what_does_not_exist():
    text = "`/ship sell`, `/warp`, `/me away day:friday`, `/me away until:3d`, `/gm`, `/usr/bin`"
    assert [*faults_in_commands(text)] == ["/ship sell", "/warp", "/me away day:friday"]
    labels = named_buttons("**Note:** tap **Take turn**, then **Abandon\nall hope**.")
    assert [label for label in labels if not is_written(label)] == ["Abandon all hope"]


def test_a_new_feature_is_found_by_its_declarations_alone(monkeypatch):
    command = Slash("orders salute", "Salute the enemy", Who.CREW, (), print)
    monkeypatch.setitem(COMMANDS, command.path, command)
    monkeypatch.setitem(TAPS, "saluted", Tap("saluted", Who.CREW, print))
    monkeypatch.setattr(CALL, "buttons", {})
    monkeypatch.setattr(search, "entries", index.entries.__wrapped__)

    assert CALL.button("Salute")(TAPS["saluted"]).button(7) == Button("Salute", "saluted:7")
    found = {entry.name: (entry.about, entry.pages) for entry in search.found("salute")}
    assert found == {
        "/orders salute": (command.about, ("post",)),
        "Salute": (command.about, (CALL.page,)),
    }
