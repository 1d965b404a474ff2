from bot.store.old_mentions import OldMentions


def test_each_old_mention_has_one_stand_in_that_no_other_text_has():
    first, second = 10**17, 10**17 + 1
    mentions = OldMentions()
    mentions.avoid("@Someone")
    text = f"<@{first}> <@{second}> <@{first}> </debt add:{first}> <a:wave:{first}> <:wave:{second}>"
    assert mentions.removed_from(text) == "@someone (1) @someone (2) @someone (1) /debt add :wave: :wave: (5)"
