"""Every button that makes a request, by its verb."""

from bot.views.buttons import answers, crew_card, me_card, suggested, warden_card

_MODULES = (answers, crew_card, me_card, suggested, warden_card)

BUTTONS = {spec.verb: spec for module in _MODULES for spec in module.BUTTONS}
