from tests.browser.soak import soak


def test_a_few_kills_lose_nothing(browser, tmp_path):
    assert sum(soak(browser, tmp_path / "家", kills=4, seed=1).values()) == 4
