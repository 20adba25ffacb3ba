import pytest

from selfmodel_agent.cli.main import run


@pytest.fixture
def selfmodel(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SELFMODEL_HOME", "home")
    monkeypatch.setenv("SELFMODEL_MODEL", "none")

    def command(*arguments, status=0):
        assert run(arguments) == status
        return "".join(capsys.readouterr())

    return command
