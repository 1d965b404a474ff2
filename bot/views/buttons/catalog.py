"""Every button that makes a request, by its verb."""

from bot.views.buttons import answers, crew_card, me_card, warden_card

BUTTONS = {spec.verb: spec for module in (answers, crew_card, me_card, warden_card) for spec in module.BUTTONS}
