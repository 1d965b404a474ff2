"""Buttons, menus and forms. All are routed by custom id, so they work after any restart."""
