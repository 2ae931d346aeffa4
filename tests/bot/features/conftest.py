import pytest


@pytest.fixture(autouse=True)
def _whichever_table(no_faults, nothing_is_wasted):
    """For the tests that open tables of their own."""
