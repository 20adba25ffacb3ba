from datetime import UTC, datetime
from email.message import EmailMessage

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmark.api import InputError, Person
from corpora.messages import mail
from corpora.messages.read import read_messages

STAMP = "From bo@mill.example Tue Mar  4 09:30:00 2031\n"


def read(tmp_path, raw, name="one.eml"):
    (tmp_path / name).write_bytes(raw.encode() if isinstance(raw, str) else raw)
    return list(read_messages(tmp_path / name))


def test_encoded_and_outlook_style_headers_are_read(tmp_path):
    [document] = read(
        tmp_path,
        "From: =?iso-8859-1?q?Roca=2C_In=E9s?= <Ines@Mill.example>\r\n"
        "To: Lind, Bo <bo@mill.example>; Åsa <asa@mill.example>\r\nCc: tam@mill.example\r\n"
        "Subject: =?utf-8?b?S2lsbiDinJM=?=\r\n and more\r\nMessage-ID:\r\n <one@mill.example>\r\n"
        "Date: Tue, 4 Mar 2031 11:30:00 +0200\r\nAuto-Submitted: auto-generated\r\nDKIM-Signature: abc\r\n"
        "Content-Type: text/plain; charset=iso-8859-1\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n"
        "Caf=E9 at =80 5\r\n",
    )
    assert (document.id, document.title) == ("one@mill.example", "Kiln ✓ and more")
    assert document.time == datetime(2031, 3, 4, 9, 30, tzinfo=UTC)
    assert document.messages[0].author == Person("Roca, Inés", "ines@mill.example")
    assert [person.name for person in document.recipients] == ["Lind, Bo", "Åsa", "tam@mill.example"]
    assert document.messages[0].text == "Café at € 5"
    assert document.headers["auto-submitted"] == "auto-generated"
    assert "dkim-signature" not in document.headers


def test_html_becomes_text_with_its_quotes_marked_and_attachments_only_named(tmp_path):
    message = EmailMessage()
    message["From"] = "bo@mill.example"
    message.set_content(
        "<html><head><style>p{}</style></head><body><table><tr><td>Due</td><td><b>9&nbsp;May</b></td></tr></table>"
        "<blockquote>Is it 2 May?</blockquote></body></html>",
        subtype="html",
    )
    message.add_attachment("secret rows", filename="rows.txt")
    [document] = read(tmp_path, message.as_bytes())
    assert document.messages[0].text == "Due 9 May\n\n> Is it 2 May?\n\n[attached: rows.txt]"


def test_of_alternatives_the_plain_one_is_read_and_an_attached_mail_is_a_forward(tmp_path):
    inner, outer = EmailMessage(), EmailMessage()
    inner["From"] = "Åsa <asa@mill.example>"
    inner.set_content("The kiln is sold.")
    outer["From"] = "bo@mill.example"
    outer.set_content("See below.")
    outer.add_alternative("<p>See below.</p>", subtype="html")
    outer.add_attachment(inner)
    assert read(tmp_path, outer.as_bytes())[0].messages[0].text == (
        "See below.\n\n---------- Forwarded message ----------\nFrom: Åsa <asa@mill.example>\n\nThe kiln is sold."
    )


def test_an_mbox_is_cut_only_between_messages_and_threads_reach_their_root(tmp_path):
    documents = read(
        tmp_path,
        f"{STAMP}Message-ID: <a@x>\n\nHello\n\nFrom now on we meet at 10:30, until 2032.\n>From here on\n\n"
        f"{STAMP}Message-ID: <b@x>\nIn-Reply-To: <a@x>\n\nOne\n\n"
        f"{STAMP}Message-ID: <b@x>\nIn-Reply-To: <a@x>\n\nOne\n\n"
        f"{STAMP}Message-ID: <c@x>\nIn-Reply-To: <b@x>\n\nTwo\n\n"
        f"{STAMP}Message-ID: <d@x>\nReferences: <a@x>\n <gone@x>\n\nThree\n",
        "Inbox",
    )
    assert [(d.id, d.thread) for d in documents] == [(f"{id}@x", "a@x") for id in "abcd"]
    assert documents[0].messages[0].text == "Hello\n\nFrom now on we meet at 10:30, until 2032.\nFrom here on"


def test_mail_without_id_or_date_keeps_both_in_the_next_export(tmp_path):
    bare = f"{STAMP}From: bo@mill.example\nDate: soon\n\nNo id.\n\n"
    [first] = read(tmp_path, bare, "a.mbox")
    again = read(tmp_path, f"{STAMP}Subject: new\n\nOther\n\n{bare}".replace("\n", "\r\n"), "b.mbox")
    assert again[1] == first
    assert again[0].id != first.id
    assert first.time == datetime(2031, 3, 4, 9, 30, tzinfo=UTC)


def test_different_mails_with_one_message_id_are_both_kept(tmp_path):
    documents = read(tmp_path, "".join(f"{STAMP}Message-ID: <bot@x>\n\n{text}\n\n" for text in "aba"), "a.mbox")
    assert [document.messages[0].text for document in documents] == ["a", "b"]
    assert len({document.id for document in documents}) == 2


def test_an_email_over_the_limit_is_refused_with_its_line(tmp_path, monkeypatch):
    monkeypatch.setattr(mail, "MAX_EMAIL", 200)
    with pytest.raises(InputError, match="line 5: this email is larger than the limit"):
        read(tmp_path, f"{STAMP}Subject: a\n\nb\n{STAMP}Subject: c\n\n{'d' * 300}", "a.mbox")


JUNK = st.lists(
    st.sampled_from(
        [b"<", b">", b'"', b",", b";", b":", b"@", b"(", b"\xff", b"a", b" ", b"=?x?q?=FF?=", b"=?utf-8?b?!?=", b"\0"]
    ),
    max_size=8,
).map(b"".join)


@settings(max_examples=150)
@given(JUNK, st.sampled_from([b"text/plain; charset=", b"text/html; name=", b"multipart/mixed; boundary=", b""]))
def test_no_malformed_header_stops_a_mailbox(tmp_path_factory, junk, content_type):
    names = (b"From", b"To", b"Subject", b"Date", b"Message-ID", b"References")
    raw = b"".join(name + b": " + junk + b"\n" for name in names) + b"Content-Type: " + content_type + junk
    [document] = read(tmp_path_factory.getbasetemp(), raw + b"\n\nbody")
    assert document.id
    assert b"body" in f"{document.id}{document.text}{dict(document.headers).values()}".encode()
