"""All the stores, on one migrated database."""

from storage.art import Art
from storage.database import Database
from storage.drafts import Drafts
from storage.games import Games
from storage.hangars import Hangars
from storage.history import History
from storage.kept_ships import KeptShips
from storage.outbox import Outbox
from storage.people import People
from storage.servers import Servers
from storage.settings import Settings


class Store:
    def __init__(self, url: str) -> None:
        self.database = database = Database(url)
        try:
            database.migrate()
        except BaseException:
            database.close()
            raise
        self.art = Art(database)
        self.drafts = Drafts(database)
        self.games = Games(database)
        self.hangars = Hangars(database)
        self.history = History(database)
        self.kept = KeptShips(database)
        self.outbox = Outbox(database)
        self.people = People(database)
        self.servers = Servers(database)
        self.settings = Settings(database)
