def test_the_invite_has_a_personal_link_and_a_warning_only_where_the_portal_calls_for_them(debtbot, portal):
    (link,) = debtbot("invite").splitlines()
    assert "client_id=7" in link and "scope=bot+applications.commands" in link
    portal.user_integration_config, portal.bot_require_code_grant = object(), True
    said = debtbot("invite")
    assert link in said and "scope=applications.commands&integration_type=1" in said and "Code Grant" in said
