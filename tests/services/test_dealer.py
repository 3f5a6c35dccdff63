import pytest

from app.machinery.dealer import Dealer
from tests.lines import MONTE_CARLO


class CountedSearches:
    """Runs each search on the spot, and notes how many deals it found."""

    def __init__(self):
        self.found = []

    async def run(self, need, search, *arguments):
        deals = search(*arguments)
        self.found.append(len(deals))
        return deals


@pytest.mark.anyio
async def test_an_empty_stock_gets_its_first_deal_without_waiting_for_more():
    searches = CountedSearches()
    await Dealer(searches).restock(MONTE_CARLO, "winnable")
    assert searches.found == [1, 4, 3]
