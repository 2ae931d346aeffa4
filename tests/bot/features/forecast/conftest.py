import pytest


@pytest.fixture(autouse=True)
def _many_fights(forecasts_are_short):
    """Other tests at a table get a forecast from one fight."""
