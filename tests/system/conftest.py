import pytest

_OF_THE_DISK = ("test_image", "test_power_cuts", "test_release")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker takes the card's tests and the other the rest, which take about as long."""
    for item in items:
        item.add_marker(
            pytest.mark.xdist_group("card" if item.path.stem in _OF_THE_DISK else "rest")
        )
