import random
import subprocess
import sys
import time

import pytest

from benchmark.models.pool import DEFAULT_CONCURRENCY
from tests.chiefs import plain_clerk, write_mbox
from tests.endpoint import FakeEndpoint
from tests.memories import pages_of
from tests.office import IVO, mail

# It says when the slow imports are done, so that the kills land in the work.
PROGRAM = """
import aiohttp, onnxruntime, selfmodel_agent.execution.chief, selfmodel_agent.execution.sources
from selfmodel_agent.cli.main import main
print(flush=True)
main()
"""
KILLS_A_MEMORY = 5
SAID = ("The rent of Shed {n} is {n}0 euros.", "Please send the rota for week {n}.", "The size of Elm is {n} pots.")


def ingest(home, kill_after=None):
    """The command's status, and the seconds that it worked."""
    command = ["ingest", "mail.mbox", "--me", IVO.address, "--model", "openai/fake", "--home", home]
    with subprocess.Popen([sys.executable, "-c", PROGRAM, *command], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        start = time.monotonic()
        try:
            process.wait(kill_after)
        except subprocess.TimeoutExpired:
            process.kill()
    return process.returncode, time.monotonic() - start


@pytest.mark.parametrize("kills", [2, pytest.param(50, marks=pytest.mark.slow)])
def test_the_command_killed_at_random_moments_ends_with_the_same_memory(selfmodel, tmp_path, monkeypatch, kills):
    letters = [mail(f"m{n}@x", SAID[n % 3].format(n=n), n / 10, subject=f"Note {n}") for n in range(60)]
    write_mbox(tmp_path / "mail.mbox", letters)

    def state(home):
        assert "sound" in selfmodel("check", "--home", home)
        questions = (("today", "--on", "2031-03-10"), ("timeline", "Elm"), ("ask", "What is the rent of Shed 9?"))
        return pages_of(tmp_path / home), [selfmodel(*words, "--home", home) for words in questions]

    with FakeEndpoint(plain_clerk, delay=0.05) as endpoint:
        monkeypatch.setenv("OPENAI_BASE_URL", endpoint.url)
        status, seconds = ingest("unbroken")
        expected, calls = state("unbroken"), len(endpoint.requests)
        assert (status, "rota" in expected[1][0], "59 pots" in expected[1][1]) == (0, True, True)

        chance, landed, homes = random.Random(kills), 0, 0
        while landed < kills:
            home, homes, before = f"killed{homes}", homes + 1, landed
            endpoint.requests.clear()
            while landed < min(kills, before + KILLS_A_MEMORY):
                status, _ = ingest(home, chance.uniform(0, seconds * 0.7))
                if status != -9:
                    seconds *= 0.9  # The machine may have been busier when it was timed.
                    break
                landed += 1
            assert (status in (0, -9), ingest(home)[0]) == (True, 0)
            assert len(endpoint.requests) <= calls + (landed - before) * DEFAULT_CONCURRENCY
            assert state(home) == expected
