"""LONG_TESTS=1 plays more seeds and longer games than a quick run has time for."""

import os

import pytest


def effort(quick, long):
    return long if os.environ.get("LONG_TESTS") else quick


def seeds(quick, long):
    return range(effort(quick, long))


only_in_a_long_run = pytest.mark.skipif(effort(True, False), reason="LONG_TESTS is not set")
