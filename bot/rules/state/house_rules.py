"""What a table has changed about the game. Undo leaves these alone."""

from pydantic import Field

from bot.rules.state.model import D20, PORT_CLASSES, PortClass, Score, Stress, Track, model
from bot.rules.text import Name, RowText

Floors = tuple[Stress, Stress, Stress, Stress, Stress]  # in the order of PORT_CLASSES


@model
class HouseRules:
    """Each field is an option of `/houserules`, and its title is what the table sees."""

    leave_cost: Score = Field(default=1, title="Debt for Shore Leave")
    leave_checks_twice: bool = Field(default=False, title="Check at the start of leave too")
    stress_floors: Floors = Field(default=(2, 3, 4, 5, 6), title="Stress floors")
    track_credits: bool = Field(default=True, title="Track credits")
    players_enter_dice: bool = Field(default=False, title="Players may enter dice")
    borrowing: bool = Field(default=True, title="Borrowing")
    pings: bool = Field(default=False, title="Ping whoever must answer")

    def floor(self, port_class: PortClass) -> int:
        """Return the Stress that Shore Leave at that class of port brings a character down to."""
        return self.stress_floors[PORT_CLASSES.index(port_class)]


@model
class RowEdit:
    """A row of the Debt or Outlaw table as the Warden has rewritten it."""

    table: Track
    roll: D20  # the row's lowest face
    name: Name
    text: RowText
    effect: Name | None = None  # the key of an effect of the same table
