"""The entries that a phrasebook must have, with the slots of each.

Every template must use the plain slots, and may use those marked `?`.
"""

_DATE = "day|ordinal month|mon weekday?"

SLOTS: dict[str, str] = {
    # Names, things and days
    "project.described": "description",
    "project.implied": "",
    "what": "thing label|project",
    "what.implied": "thing",
    "date": _DATE,
    "date.asked": f"{_DATE} year",
    "when.tomorrow": "",
    "when.yesterday": "",
    "when.this_week": "weekday",
    "when.next_week": "weekday",
    "when.last_week": "weekday",
    # Mail and chat
    "mail.subject": "label",
    "mail.subject.thing": "label thing",
    "mail.subject.chore": "thing",
    "mail.subject.general": "",
    "mail.greeting": "person?",
    "mail.greeting.group": "",
    "mail.opener": "",
    "mail.padding": "",
    "mail.signature": "first|name team? company?",
    "mail.quote": "name date time?",
    "mail.forward": "",
    "mail.late_reply": "",
    "chat.aside": "",
    # Changing values
    "set": "what value",
    "change": "what value",
    **{f"change.{way}": "what value" for way in ("up", "down", "later", "earlier", "person", "choice")},
    "replace": "what value old",
    "enquire": "what",
    "answer": "value",
    "propose": "what value",
    "accept": "",
    "refuse": "",
    "announce": "what value when",
    "backdate": "what value when",
    "correct": "what value date wrong?",
    "remind": "what value",
    "check": "what value",
    "confirm": "",
    "reminisce": "what value",
    "mention": "what",
    # Names
    "kickoff": "name description",
    "rename": "old new",
    "introduce.team": "team",
    "introduce.nickname": "nickname",
    "assign": "what person",
    "assign.namesake": "what person team",
    # Other facts
    "state": "what value",
    "wonder": "what",
    "supply": "value",
    "shrug": "",
    "plan": "what date",
    "outcome": "what value",
    "contact": "firm person",
    "outsource": "what firm",
    "book": "what value person",
    "room": "what value",
    "join": "what value",
    "leave": "what value",
    "pay": "project value number",
    **dict.fromkeys(("suggest", "second", "carry_out"), "project idea"),
    "reached": "what",
    "reached.earlier": "what date",
    "pending": "what",
    # Obligations
    "priority": "name description",
    **dict.fromkeys(("request", "request.urgent", "request.move", "promise", "promise.move"), "what when"),
    **dict.fromkeys(("request.chase", "request.nag"), "what when?"),
    **dict.fromkeys(("request.met", "request.withdraw", "promise.keep"), "what"),
    # Chatter
    **dict.fromkeys(("progress", "snag"), "project"),
    **dict.fromkeys(("progress.reply", "snag.reply", "office", "social", "social.reply"), ""),
    # Questions
    **{f"ask.{act}{who}": "what" for act in ("current", "in_force", "last_two") for who in ("", ".person")},
    **dict.fromkeys(("ask.as_of", "ask.as_of.person"), "what date"),
    **{f"ask.{act}": "what" for act in ("assignee", "detail", "cite", "findings", "contact")},
    **{f"ask.{act}": "what" for act in ("meeting", "when_where", "members")},
    "ask.same_project": "name other",
    "ask.which_project": "thing person room",
    **dict.fromkeys(("ask.not_member", "ask.succession", "ask.succession.person"), "what options"),
    "ask.total": "project",
    **dict.fromkeys(("ask.suggester", "ask.doer"), "project idea"),
    **dict.fromkeys(("ask.order", "ask.pending"), "project options"),
    "unanswerable": "",
}
"""`a|b` means that a template must use one of the two."""

ATTRIBUTE_SLOTS = "project value"
