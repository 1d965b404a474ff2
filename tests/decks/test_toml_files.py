import pytest

from bot.decks.suggestions import read_decks
from bot.errors import HostError
from tests.helpers.files import write_as_notepad


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[mine]\nname = "Bo"', "mine.habit is missing"),
        ('[mine]\nname = "Bo"\nhabit = "Hums"\nflaw = "Snores"', "mine.flaw is not a field"),
        (f'[mine]\nname = "{"B" * 61}"\nhabit = "Hums"', "mine.name can be at most 60 characters"),
        ('[Mine]\nname = "Bo"\nhabit = "Hums"', "The key Mine may have only small letters"),
        ('[janitor]\nname = "Bo"\nhabit = "Hums"', "janitor is already taken, in the bot's own work.toml"),
        ('[[mine]]\nname = "Bo"', "mine must come under a key in single square brackets"),
        ("[mine]\nname = Bo", "line 2: Text must be in straight quotes"),
        ("[mine]\nname = “Bo”\n", "line 2: These quotes are curly"),
        ('[mine]\nname = "Bo”', "line 2: These quotes are curly"),
        ('[mine]\nname = "Bo\nhabit = "Hums"', "line 2: The quote is not closed on its line"),
        ('[mine]\nname = "Bo', "line 2: The quote is not closed"),
        ('[mine]\nname = "Bo "Hum" Lee"', "line 2: Something follows the value"),
        ('[mine]\nname = "Bo\\Lee"', "line 2: A backslash in text must be doubled"),
        ("[my key]", "line 1: A key must be in square brackets"),
        ("[mine]\nname: Bo", "line 2: A line must be a [key], a field"),
        ("[mine]\nname = 'Bo\nhabit = 1", "The quote is not closed"),
        ('[mine]\nname =\xa0"Bo"', "line 2: It has an invisible character"),
        ('[mine]\nName = "Bo"\nhabit = "Hums"', "mine.Name is not a field. Those are name, habit"),
        ("[mine]\n\n[mine]", "line 3: That key is already taken in this file"),
        ('[mine]\nname = "Bo"\nname = "Al"\n', "line 3: That field is given twice"),
        ("[mine]\n// name", "line 2: A line must be"),
        ("[mine]\nname = [1", "line 2: Unclosed array"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_its_line_or_key(tmp_path, text, cause):
    write_as_notepad(tmp_path / "agents.toml", text)
    with pytest.raises(HostError, match=r"agents\.toml") as error:
        read_decks(tmp_path)
    assert cause in str(error.value)


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 2), ("utf-16", 1)])
def test_a_file_that_is_not_utf_8_is_to_be_saved_again(tmp_path, encoding, line):
    (tmp_path / "agents.toml").write_text('[mine]\nname = "Zoë"', encoding=encoding)
    with pytest.raises(HostError, match=f"line {line}: This is not UTF-8 text. Save the file again"):
        read_decks(tmp_path)
