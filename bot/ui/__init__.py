"""Events to embeds, things to buttons, and the one path every reply takes."""
