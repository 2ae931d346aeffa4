"""All that the players get from a table: every message, edit, picture and file."""

import hashlib
import json
import re

from tests.support.table import walk
from tests.support.traffic import controls_of, messages, text_of

_VARYING = re.compile(r"<t:\d+|\d{4}-\d\d-\d\dT[\d:+]+|\b[0-9a-f]{64}\b")


class Record:
    def __init__(self, table):
        self.table = table
        self.received = []
        """What was done, and what the players got from it."""
        self._diary = []
        self._known, self._requests_read = {}, len(table.env.http_requests)
        handles = (table.gm, *table.players, table.guild, table.channel)
        self._names = {str(handle.id): handle.name for handle in handles}

    def note(self, told, *got, secret=False):
        """A secret step is recorded only if the players got something from it."""
        self._diary.append((len(self.received), told))
        got = [*got, *self._news()]
        if got or not secret:
            self.received.append((told, self._normal(got)))

    def story_until(self, place):
        """All that was done, secrets included, up to that entry of `received`."""
        return [told for before, told in self._diary if before <= place]

    def _news(self):
        requests = self.table.env.http_requests
        sent, self._requests_read = requests[self._requests_read :], len(requests)
        # An edit that changes nothing still shows.
        yield from (f"{r.method} in the channel" for r in sent if r.path.startswith("/channels/"))
        now = {
            message.id: self._as_shown(message, readers)
            for message in messages(self.table)
            if (readers := [who.name for who in self.table.players if message.visible_to(who.id)])
        }
        for place, key in enumerate(self._known):
            if now.get(key) != self._known[key]:
                yield {"edited": place, "to": now.get(key)}
        yield from (shown for key, shown in now.items() if key not in self._known)
        self._known = now

    def _as_shown(self, message, readers):
        return {
            "readers": readers,
            "text": text_of(message).split("\n"),
            "pings": message.ping_user_ids,
            "flags": message.flags,
            "controls": [
                {key: value for key, value in control.items() if key not in ("id", "custom_id")}
                for control in controls_of(message)
            ],
            "alt": [
                i.get("description") for p in walk(message.components) for i in p.get("items", ())
            ],
            "files": [self._file(file) for file in message.attachments],
        }

    def _file(self, file):
        content = self.table.env.backend.cdn.get(file["url"])
        if file["filename"].endswith(".json"):
            return json.loads(content)
        if file["filename"].endswith(".md"):
            return content.decode().split("\n")
        return file["filename"], file["description"], hashlib.sha256(content).hexdigest()

    def _normal(self, got):
        text = _VARYING.sub("…", json.dumps(got, ensure_ascii=False, indent=1))
        return re.sub(r"\d{17,20}", lambda found: self._names.get(found[0], "an id"), text)
