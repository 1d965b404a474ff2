"""The Warden's catches, which are kept apart from the crew and its log."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "catches",
        sa.Column("crew_id", sa.Text, nullable=False),
        sa.Column("job_id", sa.Text, nullable=False),
        sa.Column("named_in", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("crew_id", "job_id", "named_in", name="pk_catches"),
        sa.ForeignKeyConstraint(["crew_id"], ["crews.id"], name="fk_catches_crew_id", ondelete="CASCADE"),
    )
    op.execute(
        "UPDATE boards SET revision = 0"
    )  # so that each is redrawn, with the buttons that name a job or an agent
