"""A Discord bot that keeps Debt and Outlaw for Mothership crews."""
