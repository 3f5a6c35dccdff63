import pytest


def pytest_itemcollected(item):
    """Keeps each file in one process, since its tests share games that are slow to play."""
    item.add_marker(pytest.mark.xdist_group(item.path.stem))
