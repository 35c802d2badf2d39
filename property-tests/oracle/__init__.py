"""Runs Broadhead's plans with pyarrow, as the reference for the property tests.

Values come from pyarrow's kernels. Where Broadhead differs from pyarrow on purpose, the code here
states the documented rule, with a comment that says how pyarrow differs.
"""
