CREATE TABLE obligations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    seq INTEGER NOT NULL, -- the message that opened it
    source_id TEXT NOT NULL,
    title TEXT NOT NULL,
    quote TEXT NOT NULL,
    direction TEXT NOT NULL CHECK (direction IN ('owes', 'awaits')),
    party TEXT NOT NULL,
    address TEXT NOT NULL,
    channel TEXT NOT NULL,
    automated INTEGER NOT NULL,
    heard TEXT NOT NULL, -- the day of its latest message
    due TEXT,
    priority TEXT,
    judged_against TEXT NOT NULL, -- a digest of the priorities at the time that the link was judged
    state TEXT NOT NULL DEFAULT 'open' CHECK (state IN ('open', 'closed', 'ignored', 'finished')),
    looks_done INTEGER NOT NULL DEFAULT 0,
    pin TEXT CHECK (pin IN ('high', 'medium', 'low')),
    corrected INTEGER NOT NULL DEFAULT 0 -- the audit event of the user's latest decision
);
CREATE INDEX obligations_by_state ON obligations (state);

-- The request and its follow-ups.
CREATE TABLE mentions (
    obligation INTEGER NOT NULL REFERENCES obligations ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    source_id TEXT NOT NULL,
    epoch REAL NOT NULL,
    due TEXT,
    PRIMARY KEY (obligation, seq)
) WITHOUT ROWID;
CREATE INDEX mentions_by_source ON mentions (source_id);
CREATE INDEX mentions_by_message ON mentions (seq);

-- Messages that intake has yet to read.
CREATE TABLE unread (seq INTEGER PRIMARY KEY, epoch REAL NOT NULL, bad_replies INTEGER NOT NULL DEFAULT 0);
CREATE INDEX unread_by_time ON unread (epoch);

-- The list as the last job left it.
CREATE TABLE rankings (
    obligation INTEGER PRIMARY KEY REFERENCES obligations ON DELETE CASCADE,
    tier TEXT NOT NULL,
    position INTEGER NOT NULL
);

-- The standing corrections that say "more" or "less". One that has made a preference is spent.
CREATE TABLE corrections (
    obligation INTEGER PRIMARY KEY REFERENCES obligations ON DELETE CASCADE,
    event INTEGER NOT NULL,
    raises INTEGER NOT NULL,
    spent INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    obligation INTEGER NOT NULL REFERENCES obligations ON DELETE CASCADE,
    medium TEXT NOT NULL CHECK (medium IN ('email', 'chat')),
    name TEXT NOT NULL,
    address TEXT NOT NULL,
    subject TEXT NOT NULL,
    body TEXT NOT NULL,
    reason TEXT NOT NULL,
    source_ids TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT 'proposed' CHECK (state IN ('proposed', 'approved', 'released', 'discarded'))
);
CREATE TRIGGER what_is_approved_is_what_was_shown
BEFORE UPDATE OF obligation, medium, name, address, subject, body ON drafts
BEGIN SELECT RAISE(ABORT, 'a draft never changes'); END;

-- Cursors, digests and the times of jobs.
CREATE TABLE marks (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- No column can hold a message's words, so `forget` has nothing to take out.
CREATE TABLE audit (
    id INTEGER PRIMARY KEY AUTOINCREMENT CHECK (id > 0),
    time INTEGER NOT NULL DEFAULT (CAST(strftime('%s', 'now') AS INTEGER)),
    event TEXT NOT NULL CHECK (event IN (
        'opened', 'updated', 'closed', 'rejected', 'linked', 'unlinked', 'forgotten', 'learned', 'drafted',
        'high', 'medium', 'low', 'unpinned', 'ignored', 'restored', 'finished', 'approved', 'discarded'
    )),
    obligation INTEGER,
    message INTEGER,
    draft INTEGER
) STRICT;

CREATE TRIGGER audit_is_never_updated BEFORE UPDATE ON audit
BEGIN SELECT RAISE(ABORT, 'the audit trail is append-only'); END;

CREATE TRIGGER audit_is_never_deleted BEFORE DELETE ON audit
BEGIN SELECT RAISE(ABORT, 'the audit trail is append-only'); END;

CREATE TRIGGER audit_is_never_replaced BEFORE INSERT ON audit WHEN EXISTS (SELECT 1 FROM audit WHERE id = NEW.id)
BEGIN SELECT RAISE(ABORT, 'the audit trail is append-only'); END;
