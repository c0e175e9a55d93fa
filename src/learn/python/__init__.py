"""Explores a solution. It runs confined, as an extension of the harness."""
