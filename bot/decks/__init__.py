"""Ready-made jobs and people for the Warden. Each TOML file here is one deck of them."""
