"""Which application is in each server, and since when it has been out."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("servers", sa.Column("application_id", sa.BigInteger))
    op.add_column("servers", sa.Column("left_at", sa.Double))
