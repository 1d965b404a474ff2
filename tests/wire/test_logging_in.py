"""A login that fails gets one line."""

import ssl
from types import SimpleNamespace

import aiohttp
import pytest
from aiohttp import web

from bot.errors import HostError
from bot.host.account import login_explained
from tests.wire.process import Process


@pytest.mark.parametrize(("token", "cause"), [("", "is not set"), ("wrong-token", "rejected")])
async def test_a_bad_token_gets_one_line_on_how_to_get_one(discord, tmp_path, token, cause):
    status, printed = await Process(discord, tmp_path, DISCORD_TOKEN=token, LOG_LEVEL="ERROR").command("run")
    (line,) = printed.splitlines()
    assert status == 1 and cause in line and "Reset Token" in line and "wrong-token" not in line


@pytest.mark.parametrize(("status", "cause"), [(429, "rate limited"), (503, "out of reach"), (403, "status 403")])
async def test_a_refused_login_gets_one_line(discord, tmp_path, status, cause):
    async def refuse(request, handler):
        return web.Response(status=status)

    discord.interfere = refuse
    code, printed = await Process(discord, tmp_path, LOG_LEVEL="ERROR").command("run")
    assert (code, len(printed.splitlines()), cause in printed) == (1, 1, True)


def test_a_missing_certificate_store_is_named():
    key = SimpleNamespace(host="example.invalid", port=443, is_ssl=True, ssl=True)
    with (
        pytest.raises(HostError, match=r"certificate could not be verified.*install ca-certificates"),
        login_explained(),
    ):
        raise aiohttp.ClientConnectorCertificateError(key, ssl.SSLCertVerificationError())
