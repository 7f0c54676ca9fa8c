"""`chunks` for other frameworks. Each module needs its own extra."""
