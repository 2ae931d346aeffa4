"""LONG_TESTS=1 plays more seeds and longer games than a quick run has time for."""

import os


def effort(quick, long):
    return long if os.environ.get("LONG_TESTS") else quick


def seeds(quick, long):
    return range(effort(quick, long))
