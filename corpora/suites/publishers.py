"""Where the public suites come from, and on what terms."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Publication:
    credit: str
    licence: str
    files: Mapping[str, str]
    """URLs by file name."""
    entry: str
    """What `--suite` would name in the fetched folder."""


_LOCOMO = {"locomo10.json": "https://raw.githubusercontent.com/snap-research/locomo/main/data/locomo10.json"}
_NON_COMMERCIAL = "CC BY-NC 4.0, no commercial use (https://creativecommons.org/licenses/by-nc/4.0/)"

PUBLICATIONS = {
    "mnemo": Publication(
        credit="Agent Memory Benchmark, by NVIDIA Corporation (github.com/NVIDIA/nemoclaw-community)",
        licence="Apache-2.0 (https://www.apache.org/licenses/LICENSE-2.0)",
        files={"mnemo.zip": "https://github.com/NVIDIA/nemoclaw-community/archive/HEAD.zip"},
        entry=".",
    ),
    "locomo": Publication(
        credit="LoCoMo, by Maharana et al., Snap Research (github.com/snap-research/locomo)",
        licence=_NON_COMMERCIAL,
        files=_LOCOMO,
        entry="locomo10.json",
    ),
    "locomo-audited": Publication(
        credit="LoCoMo, by Maharana et al., Snap Research, with the audit of github.com/dial481/locomo-audit",
        licence=_NON_COMMERCIAL,
        files=_LOCOMO | {"errors.json": "https://raw.githubusercontent.com/dial481/locomo-audit/HEAD/errors.json"},
        entry="errors.json",
    ),
    "longmemeval": Publication(
        credit="LongMemEval, by Wu et al. (github.com/xiaowu0162/LongMemEval)",
        licence="MIT (https://opensource.org/license/mit)",
        files={
            "longmemeval_s_cleaned.json": "https://huggingface.co/datasets/xiaowu0162/longmemeval-cleaned"
            "/resolve/main/longmemeval_s_cleaned.json"
        },
        entry="longmemeval_s_cleaned.json",
    ),
}
