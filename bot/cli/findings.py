"""One line of the doctor's report."""

from typing import NamedTuple

OK, NOTE, FAILED = "ok", "note", "FAILED"


class Finding(NamedTuple):
    mark: str
    subject: str
    detail: str

    def __str__(self) -> str:
        return f"{self.mark:<7}{self.subject}: {self.detail}".replace("\n", f"\n{'':<7}")
