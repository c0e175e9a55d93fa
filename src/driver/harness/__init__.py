"""Runs a student's program and reports what it does. Rust judges.

Nothing here knows a game or an expected answer. Every module is loaded for each
submission, so slow imports (`typing` too) are left to the type checker.
"""
