from benchmark.models.environment import redacted, showing


def test_the_users_key_is_redacted_also_while_the_proxys_is_shown(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-swordfish")
    with showing({"OPENAI_API_KEY": "proxy-token"}):
        assert redacted("sk-swordfish, proxy-token") == "$OPENAI_API_KEY, $OPENAI_API_KEY"
