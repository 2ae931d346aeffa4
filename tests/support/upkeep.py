"""One ship between fights, worked on with dice that show what they are told."""

from rules.engine.actions.action import Move
from rules.engine.actions.play import Play
from rules.engine.dice.roller import Roller
from rules.engine.state.crew import Member
from tests.support.bench import Script


class Yard:
    def __init__(self, rules, design, **wear):
        self.upkeep, self.blank = rules.upkeep, rules.battle_type(rules=rules.key)
        self.rules = rules
        self.fresh = rules.commission(self.blank, design, "A", design.name, "blue")
        self.ship = self.upkeep.carried(self.fresh.but(**wear), self.fresh)

    @property
    def battle(self):
        return self.blank.adding(self.ship, [])

    def refit(self, design):
        """The ship is stored and read again, as a kept one is."""
        self.fresh = self.rules.commission(self.blank, design, "A", design.name, "blue")
        stored = self.upkeep.refitted(self.ship, self.fresh).model_dump_json(exclude_defaults=True)
        self.ship = self.upkeep.carried(type(self.ship).model_validate_json(stored), self.fresh)
        return self.ship

    def jobs(self, **skills):
        member = Member(seat=self.upkeep.mechanic, skills=skills)
        return {job.key: job for job in self.upkeep.jobs(Move(self.battle, self.ship, member, {}))}

    def do(self, key, *faces, **skills):
        job, play = self.jobs(**skills)[key], Play(self.battle, Roller(loaded=Script(*faces)))
        work = job.work(play.check(job.check)) if job.check else job.work
        self.ship = self.upkeep.carried(self.ship.but(**work.changes), self.fresh)
        return work
