"""`memgauge fetch`."""


def fetch(name: str, *, mirror: str | None = None, refresh: bool = False) -> None:
    """Download a public suite into the cache, and show its licence and hashes.

    Parameters
    ----------
    name
        mnemo, locomo, locomo-audited or longmemeval.
    mirror
        A URL that serves the same files. By default MEMGAUGE_MIRROR, or else the publisher.
    refresh
        Download again, even if the cache holds a whole copy.
    """
    from corpora.suites.fetch import fetch_suite

    path, record = fetch_suite(name, mirror=mirror, refresh=refresh)
    print(f"{record.credit}\nLicence: {record.licence}")
    for download in record.downloads:
        print(f"SHA-256 {download.sha256}  {download.url}")
    print(f"Stored as {path}\nUse it with --suite {name}")
