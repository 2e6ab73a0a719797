"""What the worker processes run: plain functions, each beside the plain data that it returns.

A job may keep what it builds for the next one, but it is always sent everything that it needs, so
any process can run it, a new one included.
"""
