from bot.service.requests import Register
from bot.views import registration
from tests.helpers.views import filled


def test_a_crew_that_registers_with_only_a_name_starts_from_nothing():
    asked = registration.request(filled(name="Tin Widow", debt="", outlaw="", creditor=""))
    assert asked == Register(name="Tin Widow", debt=0, outlaw=0)
