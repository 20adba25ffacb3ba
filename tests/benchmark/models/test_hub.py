import selectors

from huggingface_hub import constants

from benchmark.models.hub import bound_waiting


def test_a_huge_time_limit_is_cut_to_one_that_a_poll_accepts(monkeypatch, tmp_path):
    monkeypatch.setattr(constants, "HF_HUB_ETAG_TIMEOUT", 10**9)
    monkeypatch.setattr(constants, "HF_HUB_DOWNLOAD_TIMEOUT", 30)
    bound_waiting()
    with selectors.PollSelector() as selector, (tmp_path / "ready").open("w") as ready:
        selector.register(ready, selectors.EVENT_WRITE)
        assert selector.select(constants.HF_HUB_ETAG_TIMEOUT)
    assert constants.HF_HUB_DOWNLOAD_TIMEOUT == 30
