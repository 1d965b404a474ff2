"""What mypy cannot check: that every name in one list has its partner in another."""

import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

from bot.client import DebtBot
from bot.rules import actions
from bot.rules.actions.catalog import ACTIONS
from bot.rules.engine.game import Action
from bot.rules.state import matters, things
from bot.rules.state.events import Remark
from bot.rules.state.house_rules import HouseRules
from bot.rules.tables.letters import LETTERS
from bot.rules.tables.rows import EFFECTS
from bot.service.catalog import REQUESTS
from bot.store import format1
from bot.taps.router import HANDLERS
from bot.views.buttons import answers, crew_card, me_card, suggested, warden_card
from bot.views.buttons.answers import MATTER_ANSWERS
from bot.views.buttons.cards import CARDS
from bot.views.buttons.spec import ButtonSpec, CardName
from bot.views.verbs import Verb
from bot.views.words.events import REMARKS
from tests.helpers.files import ROOT


def test_every_kind_of_thing_has_its_label_and_every_matter_its_answers():
    assert set(matters.MATTERS) == set(MATTER_ANSWERS) == set(get_args(matters.MatterKind))
    assert set(things.CONDITIONS) == set(get_args(things.ConditionKind))
    assert set(things.REWARDS) == set(get_args(things.RewardKind))


def test_every_remark_and_action_has_its_words():
    assert set(REMARKS) == set(get_args(Remark))
    assert [key for key, kind in REQUESTS.items() if issubclass(kind, Action) and not kind.heading] == []


def test_every_button_has_a_handler_and_every_card_a_drawing():
    modules = answers, crew_card, me_card, suggested, warden_card
    declared = {id(one): one.verb for module in modules for one in vars(module).values() if isinstance(one, ButtonSpec)}
    assert sorted(HANDLERS) == sorted([*Verb, *declared.values()])
    assert set(CARDS) == set(get_args(CardName))


async def test_every_house_rule_has_an_option():
    bot = DebtBot(services=None)
    await bot.add_cogs()
    options = {option.name for option in bot.tree.get_command("houserules").parameters}
    assert options - {"reason", "crew"} == set(vars(HouseRules()))


def test_stored_keys_are_never_renamed():
    assert {*format1._ACTIONS.values(), *format1._WAITING.values()} <= set(REQUESTS)
    assert (
        " ".join(key for effects in EFFECTS.values() for key in effects)
        == " ".join(LETTERS)
        == (
            "dividend opportunity anxiety credit_limit wear_and_tear nepotism lockdown behest out_of_warranty "
            "payroll_issue assurance frozen best_before chaperone headhunter final_notice lockout consolidation "
            "extortion foreclosure fine bribe imprisonment execution termination"
        )
    )


def test_mypy_sees_a_misspelled_field_and_a_wrong_type(tmp_path):
    (mistakes := tmp_path / "mistakes.py").write_text(
        "from dataclasses import replace\n"
        "from bot.records import CrewRecord\n"
        "def mistake(record: CrewRecord) -> None:\n"
        "    replace(record.crew, outlw=3)\n"
        "    replace(record.crew, outlaw='3')\n"
        "    replace(record, retierd=True)\n"
        "    replace(record, retired='yes')\n",
        encoding="utf-8",
    )
    mypy = subprocess.run([sys.executable, "-m", "mypy", mistakes], cwd=ROOT, capture_output=True, text=True)
    assert re.findall(r"mistakes.py:(\d): error", mypy.stdout) == list("4567")


def test_every_file_of_actions_is_in_the_catalog():
    files = Path(actions.__file__).parent.glob("*.py")
    declared = {key for file in files for key in re.findall(r'@request\("(\w+)"', file.read_text(encoding="utf-8"))}
    assert declared == set(ACTIONS)
