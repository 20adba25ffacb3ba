"""The manual's commands, run as they stand, and its links.

Each page's `sh` blocks run in order in one folder. A block that needs the outside world has the line
`<!-- not run: REASON -->` above it; there, and in `text` blocks, only the names of options are checked.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from benchmark.cli.main import app as memgauge
from selfmodel_agent.cli.main import app as selfmodel
from tests.endpoint import FakeEndpoint, prompt_of

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^(<!-- not run: .* -->\n)?```(\w*)\n((?s:.*?))^```$", re.MULTILINE)
COMMAND = re.compile(r"(?:^|`|run: )(memgauge|selfmodel) ([a-z][a-z-]+)([^`\n#]*)", re.MULTILINE)


def runnable(page):
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [body for excuse, language, body in blocks if language == "sh" and not excuse]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def any_model(body):
    """Finds nothing where it is asked for JSON, and otherwise repeats the start of its first source."""
    if schema := body.get("response_format", {}).get("json_schema", {}).get("schema"):
        blank = {"array": [], "boolean": False, "string": "Nothing.", "integer": 0}
        return {name: blank.get(field.get("type")) for name, field in schema["properties"].items()}
    source = re.search(r"^\[S1\].*\n(.{1,300})", prompt_of(body), re.MULTILINE)
    return f"{source[1]} [S1]" if source else "I don't know."


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if runnable(page)], ids=lambda page: page.name)
def test_the_commands_run(page, tmp_path):
    script = "\n".join(runnable(page))
    if re.search(r"adapter\.json|selfmodel tick", script) and not shutil.which("bwrap"):
        pytest.skip("needs bubblewrap")
    for folder in ("examples", "corpora", "selfmodel_agent"):
        if f"{folder}/" in script:
            shutil.copytree(ROOT / folder, tmp_path / folder)
    with FakeEndpoint(any_model) as endpoint:
        environment = {
            **os.environ,
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "OPENAI_BASE_URL": endpoint.url,
            "MEMGAUGE_CACHE": str(tmp_path / "cache"),
            "SELFMODEL_HOME": str(tmp_path / "home"),
            "SELFMODEL_MODEL": "openai/NAME",
        }
        done = subprocess.run(["bash", "-exc", script], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-1500:] + done.stderr[-3000:]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_and_option_exists(page):
    for program, command, rest in COMMAND.findall(page.read_text(encoding="utf-8")):
        app = {"memgauge": memgauge, "selfmodel": selfmodel}[program]
        if options := re.findall(r"(?<!\S)--[a-z-]+", rest):
            _, apps, _ = app.parse_commands([command, *rest.split()])
            known = {name for argument in apps[-1].assemble_argument_collection() for name in argument.names}
            assert set(options) - {"--help"} <= known, f"{program} {command}{rest}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    text = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
