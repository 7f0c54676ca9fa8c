"""Fit the default methods' weights, for the package itself or on a user's own data."""
