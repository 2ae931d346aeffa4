"""Going through a task's steps, and giving its command."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.present.text import fit, mention, safe, small
from bot.ui import asking
from bot.ui.context import Context
from bot.ui.declare import COMMANDS, Option, OptionType, Slash, tap
from bot.ui.links import Link
from bot.ui.paging import is_more, menu_page
from bot.ui.panels import GM_SCREEN
from bot.ui.reply import Button, ButtonStyle, FormField, Menu, MenuEntry, PeopleMenu, Reply
from bot.ui.tasks import HOMES, TASKS, Choice, Given, Pick, PickPerson, Task
from bot.ui.who import Who
from rules.engine.errors import Illegal, Malformed
from rules.engine.state.names import whole_number
from storage.records import Game

ROOM_FOR_NEWS = 400
"""What a task says, above the panel to which it returns."""


def menu(prompt: str, game: Game, number: int, tasks: Mapping[str, Task]) -> Menu:
    """`number` tells the menus of one message apart.

    The values name the revision, so that no client takes the last pick for one of the new menu's.
    """
    entries = [
        MenuEntry(f"{key} {game.revision}", task.label, task.detail) for key, task in tasks.items()
    ]
    return Menu(prompt, start_task.id(game.id, number), entries)


@GM_SCREEN.button(
    "Say how it went", "Ends a fight on foot, and goes on with the battle", ButtonStyle.MAIN
)
@GM_SCREEN.button("Narrate, overrule, undo…", "Lists all that you can change in a running battle")
@tap("prepare_task", Who.GM)
def start_task(context: Context, _menu: int, task: str) -> Reply:
    return _go_on(context, task.partition(" ")[0], [])


@tap("prepare_pick", Who.GM)
def pick(context: Context, draft: int, value: str) -> Reply:
    task, picked = context.read_draft(draft)
    if is_more(value):
        return _go_on(context, task, picked, page=int(value))
    return _go_on(context, task, [*picked, value])


@tap("person_picked", Who.GM)
def pick_person(context: Context, draft: int, user: int) -> Reply:
    # A draft holds people's numbers: Discord ids stay in their one table.
    task, picked = context.read_draft(draft)
    return _go_on(context, task, [*picked, str(context.person(user).id)])


@tap("prepare_form", Who.GM)
def fill_in(context: Context, draft: int, *, answers: Mapping[str, str]) -> Reply:
    task, picked = context.read_draft(draft)
    return _go_on(context, task, picked, answers=answers)


def _go_on(
    context: Context,
    key: str,
    picked: Sequence[str],
    *,
    page: int = 0,
    answers: Mapping[str, str] | None = None,
) -> Reply:
    """Go through a task's steps with what has been picked, and ask for what comes next."""
    task, values = TASKS[key], iter(picked)
    given: dict[str, Any] = {}
    so_far, boxes = [f"**{task.label}**"], []
    for step in task.steps(context, given):
        if isinstance(step, FormField):
            boxes.append(step)
        elif (value := next(values, None)) is None:
            asked = _question(context, step, context.keep_draft([key, picked]), page, HOMES[key])
            return replace(asked, text=f"{' › '.join(so_far)}\n{asked.text}", replace=True)
        elif not (choice := _chosen(context, step, value)):
            raise Illegal("The battle has changed since that menu was drawn. Tap Back.")
        elif choice.task:
            return _go_on(context, choice.task, [])
        else:
            given.update(choice.gives)
            so_far.append(choice.label if isinstance(step, PickPerson) else safe(choice.label))
    if boxes and answers is None:
        submit = fill_in.id(context.game, context.keep_draft([key, picked]))
        form = asking.form(context, task.label, submit, boxes)
        back = [Button("Back", HOMES[key].id(context.game))]
        return replace(form, text=" › ".join(so_far), rows=[back], replace=True)
    return _carry_out(context, key, given, boxes, answers or {})


def _chosen(context: Context, step: Pick | PickPerson, value: str) -> Choice | None:
    if isinstance(step, Pick):
        return step.choices.get(value)
    person = context.numbered(int(value))
    return person and Choice(mention(person.discord_id), {step.name: person.discord_id})


def _question(
    context: Context, step: Pick | PickPerson, draft: int, page: int, home: Link
) -> Reply:
    game = context.game
    back = [Button("Back", home.id(game))]
    if isinstance(step, PickPerson):
        return Reply(step.prompt, [PeopleMenu(step.prompt, pick_person.id(game, draft)), back])
    if not step.choices:
        words, cure = step.lack
        if cure:
            label = f"{TASKS[cure].label}…"
            back.insert(0, Button(label, start_task.id(game, 0, cure), ButtonStyle.MAIN))
        return Reply(safe(words), [back])
    choices = list(step.choices.items())
    entries = menu_page(choices, lambda c: MenuEntry(c[0], c[1].label, c[1].detail), page)
    return Reply(safe(step.prompt), [Menu(step.prompt, pick.id(game, draft), entries), back])


def _carry_out(
    context: Context,
    key: str,
    given: Given,
    boxes: list[FormField],
    answers: Mapping[str, str],
) -> Reply:
    task = TASKS[key]
    command = COMMANDS[task.command]
    options = {option.name: option for option in command.options}
    typed = filled_in(command, boxes, answers)
    done = command.run(context, **_as_options({**given, **typed}, options))
    viewpoint = Who.READER.enter(context).viewpoint
    if viewpoint.table.ended or not viewpoint.is_gm:
        return done
    # Before round 1, the battle's first post shows what is prepared.
    posted = done.public and (HOMES[key] is Link.SCREEN or viewpoint.battle.round > 0)
    told = [] if done.public else done.text.split("\n")
    news = fit([small(f"✓ {task.label}: done."), *told], ROOM_FOR_NEWS, "…")
    home = HOMES[key].run(context, context.game)
    return replace(
        home,
        text=f"{news}\n{home.text}",
        document=done.document,
        postscripts=[replace(done, apart=False)] if posted else [],
        follow_up=done.follow_up,
    )


def filled_in(
    command: Slash, boxes: Sequence[FormField], answers: Mapping[str, str]
) -> dict[str, Any]:
    """A form's answers as a command's options."""
    options = {option.name: option for option in command.options}
    return {
        box.key: _read(options.get(box.key), box, text)
        for box in boxes
        if (text := answers.get(box.key, "").strip()) or box.required
    }


def _read(option: Option | None, box: FormField, text: str) -> str | float:
    """Discord holds a command's options to their bounds, but not a form's boxes."""
    what = box.label
    if not text:
        raise Malformed(f"“{what}” cannot be empty.")
    if option and option.kind is OptionType.NUMBER:
        return whole_number(text, f"“{what}”", option.low, option.high)
    if option and option.kind is OptionType.DECIMAL:
        return _decimal(text, what, option)
    if option and len(text) > option.high:
        raise Malformed(f"“{what}” can be at most {option.high} characters long.")
    return text


def _decimal(text: str, what: str, option: Option) -> float:
    with suppress(ValueError):
        if option.low <= (number := float(text)) <= option.high:
            return number
    raise Malformed(f"“{what}” must be a number from {option.low} to {option.high}.")


def _as_options(given: Given, options: Mapping[str, Option]) -> dict[str, Any]:
    """A trigger's `when` is asked for in pieces, and some menus only choose the next menu."""
    when = " ".join(given[piece] for piece in ("watched", "cue", "at") if piece in given)
    whole = {"when": when, **given} if when else given
    return {name: value for name, value in whole.items() if name in options}
