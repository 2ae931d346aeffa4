"""Plain text made safe for Discord's Markdown, and cut to fit."""

import re
from collections.abc import Iterable, Sequence

MESSAGE = 3800
"""Discord allows 4,000 characters in a message. The rest is for the lines around a list."""

_BREAK = "\u200b"
_MARKUP = re.compile(r"[\\*_~|`\[\]<]|&(?=#?\w+;)|^(?:[#>+-]|\d+(?=[.)](?:\s|$)))")
_BLOCK_END = re.compile(r"^([->]) .*\n(?!\1 |\n|$)", re.MULTILINE)
_LIVE = re.compile(r"@|:(?=//)|(?<=discord)\.|(?<=www)\.", re.IGNORECASE)


def safe(text: str) -> str:
    """Text that shows as it was typed: it cannot format, ping or link."""
    escaped = _MARKUP.sub(lambda m: f"{m[0]}\\" if m[0].isdigit() else f"\\{m[0]}", text)
    return _LIVE.sub(lambda m: m[0] + _BREAK, escaped)


def blocks_closed(text: str) -> str:
    """With a blank line after each list or quotation, which would swallow the next line."""
    return _BLOCK_END.sub(r"\g<0>\n", text)


def clip(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip("\\ ") + "…"


def small(line: str) -> str:
    return f"-# {line}"


def bold(text: str) -> str:
    return f"**{text}**"


def mention(discord_id: int) -> str:
    return f"<@{discord_id}>"


def channel_link(guild: int, channel: int) -> str:
    return f"https://discord.com/channels/{guild}/{channel}"


def moment(at: float) -> str:
    """Discord shows this as "in 3 days", or "an hour ago"."""
    return f"<t:{int(at)}:R>"


def date(at: float) -> str:
    """As a day and time, which can follow "until"."""
    return f"<t:{int(at)}:f>"


def pages(lines: Iterable[str], most: int = MESSAGE) -> list[str]:
    """Whole lines, as many to a page as fit."""
    done: list[list[str]] = [[]]
    room = most
    for line in (clip(line, most - 1) for line in lines):
        if len(line) >= room:
            done.append([])
            room = most
        done[-1].append(line)
        room -= len(line) + 1
    return ["\n".join(page) for page in done]


def fit(lines: Sequence[str], most: int, more: str) -> str:
    """The lines that fit, and if some do not, where to find them."""
    first, *rest = pages(lines, most - len(more) - 5)
    return f"{first}\n{small(more)}" if rest else first
