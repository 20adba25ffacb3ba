from contextlib import suppress
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from benchmark.api import InputError
from benchmark.sandbox.openshell import read_policy
from benchmark.sandbox.policy import Policy, Service, parse_service

POLICY = """\
version: 1
filesystem_policy:
  include_workdir: true
  read_only: [/srv/archive, /proc]
  read_write: [/tmp]
landlock:
  compatibility: best_effort
process:
  run_as_user: clerk
  run_as_group: office
network_policies:
  wiki:
    endpoints:
      - host: Wiki.example
        port: 8080
        protocol: rest
        enforcement: enforce
        access: read-only
    binaries:
      - path: /usr/bin/curl
"""


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("policy") / "policy.yaml"

    def read(text, **options):
        path.write_text(text, **options)
        return read_policy(path).policy(Path("/home/memory"))

    return read


@pytest.mark.parametrize("saved", [{}, {"encoding": "utf-8-sig", "newline": "\r\n"}])
def test_every_field_reaches_the_policy(read, saved):
    wiki = Service("wiki.example", 8080, "read-only", ("/usr/bin/curl",))
    assert read(POLICY, **saved) == Policy(
        (Path("/srv/archive"),), (Path("/home/memory"),), (), (wiki,), "clerk", "office"
    )


def test_what_is_not_named_is_not_granted(read):
    assert read("version: 1\nfilesystem_policy:\n  include_workdir: false\n  read_only:\n  # - /srv\n") == Policy()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version: 1", "version: 2", "line 1: version"),
        ("process:", "inference:", "line 8: inference: the sandbox cannot enforce"),
        ("protocol: rest", "tls: terminate", "line 16: network_policies.wiki.endpoints.0.tls: the sandbox cannot"),
        ("protocol: rest", "protocol: sql", "line 16"),
        ("enforcement: enforce", "enforcement: audit", "line 17"),
        ("access: read-only", "", "needs `access`"),
        ("8080", "443", "inside TLS"),
        ("8080", "70000", "line 15"),
        ("Wiki.example", "'*.example'", "no wildcard"),
        ("- path: /usr/bin/curl", "", "binaries"),
        ("clerk", "root", "line 9: process.run_as_user: jobs cannot run as root"),
        ("/srv/archive", "archive", "line 4.*absolute"),
        ("/srv/archive", "/srv/../etc", "line 4.*absolute"),
        ("[/tmp]", "[/]", "not the whole of /"),
        ("[/tmp]", "[/tmp", "not valid YAML"),
        ("read_write: [/tmp]", "include_workdir: false", "line 5.*'include_workdir' is repeated"),
        (POLICY, "", "line 1: the policy"),
    ],
    ids=lambda text: text[:20],
)
def test_what_cannot_be_enforced_is_refused_with_its_place(read, old, new, message):
    with pytest.raises(InputError, match=message):
        read(POLICY.replace(old, new))


WORDS = st.sampled_from(POLICY.replace(":", "").split())
VALUES = st.recursive(
    st.none() | st.integers() | WORDS, lambda inner: st.lists(inner) | st.dictionaries(WORDS, inner), max_leaves=8
)


@given(st.dictionaries(st.sampled_from(list(yaml.safe_load(POLICY))[1:]), VALUES))
def test_a_jumbled_policy_is_refused_or_opens_no_connection(read, sections):
    with suppress(InputError):
        assert not read(yaml.safe_dump({"version": 1, **sections})).services


@pytest.mark.parametrize(
    ("text", "service"),
    [
        (" LocalHost:5432", "localhost:5432"),
        ("https://vectors.example/v1", "vectors.example:443"),
        ("postgres://me:swordfish@db.example:5432/notes", "db.example:5432"),
        ("[::1]:80", "[::1]:80"),
    ],
)
def test_a_service_is_a_host_and_port_or_a_url(text, service):
    assert str(parse_service(text)) == service


@pytest.mark.parametrize("text", ["localhost", "5432", "*.example:80", "db:99999", "postgres://me:swordfish@db"])
def test_anything_else_is_refused_without_its_password(text):
    with pytest.raises(InputError, match="is not a service") as raised:
        parse_service(text)
    assert "swordfish" not in str(raised.value)
