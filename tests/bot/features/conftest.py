import pytest


@pytest.fixture(autouse=True)
def _whichever_table(no_faults, forecasts_are_short):
    """For the tests that open tables of their own."""
