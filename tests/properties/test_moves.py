"""The properties are only as good as their moves, so no action that touches a figure may be missing from them."""

import random

from bot.rules.actions.catalog import ACTIONS
from tests.properties.moves import SUBJECTS, move_for_the_statement, random_move

MOVE_NO_SCORE_OR_CREDITS = {
    "add_note",
    "add_reward",
    "answer_call",  # it is logged and replayed as a check
    "captured",
    "count_as_reduced",
    "dismiss",
    "drop_job",
    "edit_row",
    "escape",
    "fight_off",
    "lose_pursuers",
    "loyalty_save",
    "name_agent",
    "name_creditor",
    "name_job",
    "name_port",
    "remove_note",
    "remove_someone",  # it is logged and replayed as the removal of a character or a contractor
    "repossess",
    "reset_rows",
    "set_sheet_away",
    "settle_repossession",
    "take_attendance",
    "take_ticket",
    "write_letter",
}


def test_every_action_is_among_the_moves_or_is_listed_as_moving_no_score_or_credits():
    rng = random.Random(0)
    moves = [random_move(rng, subject) for subject in SUBJECTS * 200]
    moves += [move_for_the_statement(rng) for _ in range(500)]
    assert set(ACTIONS) - {move.action.key for move in moves} == MOVE_NO_SCORE_OR_CREDITS, "add it to moves.py"
