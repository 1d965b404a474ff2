from bot.views.markup import clip, plain, some_of


def test_a_name_cannot_start_a_numbered_list():
    assert [plain(name) for name in ("1. Ada", "2) Ada", "1.5 Ada")] == ["1\\. Ada", "2\\) Ada", "1.5 Ada"]


def test_text_is_cut_and_names_are_counted_only_past_the_limit():
    assert (clip("abcd", 4), clip("abcde", 4)) == ("abcd", "abc…")
    assert (some_of("abcdefgh"), some_of("abcdefghi")) == (
        "a, b, c, d, e, f, g and h",
        "a, b, c, d, e, f, g, h and 1 more",
    )
