"""Format 3: a kept ship has an owner, guests and its crew's characters, and art has an original."""

import sqlalchemy as sa
from alembic import op

from storage.migrations.format3.art import link_copies_of_art
from storage.migrations.format3.effects import name_details
from storage.migrations.format3.keepers import settle_keepers
from storage.migrations.format3.kills import mark_old_kills
from storage.migrations.format3.orders import list_orders
from storage.migrations.format3.stored import rewrite, rewrite_battles
from storage.migrations.format3.wings import forget_who_formed_wings

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for flag in ("owner", "guest"):
        op.add_column(
            "keeper", sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.add_column("keeper", sa.Column("character", sa.String(), nullable=False, server_default=""))
    op.add_column("entry", sa.Column("before", sa.LargeBinary()))
    _add_originals()
    connection = op.get_bind()
    link_copies_of_art(connection)
    mark_old_kills(connection)
    settle_keepers(connection)
    # This comes after the kills, which know a step of format 1 by its layout.
    rewrite_battles(connection, name_details, forget_who_formed_wings)
    rewrite(connection, "battle", "table_state", list_orders)
    for table in ("step", "scenario", "kept", "ship"):
        op.execute(f"UPDATE {table} SET format = 3")


def _add_originals() -> None:
    """SQLite rebuilds the table, and would then give a deleted image's id to another."""
    connection = op.get_bind()
    counter = sa.text("SELECT seq FROM sqlite_sequence WHERE name = 'art'")
    last_id = connection.dialect.name == "sqlite" and connection.scalar(counter)
    with op.batch_alter_table("art", table_kwargs={"sqlite_autoincrement": True}) as art:
        art.add_column(sa.Column("original", sa.Integer()))
        art.create_foreign_key("art_original_fkey", "art", ["original"], ["id"], ondelete="CASCADE")
        art.create_index("ix_art_original", ["original"])
    if last_id:
        op.execute("DELETE FROM sqlite_sequence WHERE name = 'art'")
        op.execute(f"INSERT INTO sqlite_sequence VALUES ('art', {last_id})")
