"""The database: its tables, its documents, and every statement run against it."""
