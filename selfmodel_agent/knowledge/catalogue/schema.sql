CREATE TABLE cursors (stage TEXT PRIMARY KEY, position INTEGER NOT NULL);

CREATE TABLE topics (
    key TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    path TEXT NOT NULL,
    names TEXT NOT NULL DEFAULT '[]',
    parts TEXT NOT NULL DEFAULT '[]',
    stale INTEGER NOT NULL DEFAULT 1, -- its page needs writing
    weight INTEGER NOT NULL DEFAULT 0 -- messages behind its page; 0 while it has none
);
CREATE INDEX topics_by_path ON topics (path);

CREATE TABLE filed (
    id INTEGER PRIMARY KEY, seq INTEGER NOT NULL, source_id TEXT NOT NULL, author TEXT NOT NULL, quote TEXT NOT NULL,
    said TEXT NOT NULL, holds TEXT NOT NULL, status TEXT NOT NULL, subject TEXT NOT NULL, attribute TEXT NOT NULL,
    value TEXT NOT NULL, place TEXT NOT NULL
);

CREATE TABLE links (
    topic TEXT NOT NULL,
    epoch REAL NOT NULL,
    seq INTEGER NOT NULL,
    claim INTEGER NOT NULL,
    month TEXT NOT NULL,
    speaker TEXT NOT NULL,
    track TEXT, -- set where the claim is a fact of the topic, and shared by the claims of one timeline
    PRIMARY KEY (topic, epoch, seq, claim)
) WITHOUT ROWID;
CREATE INDEX links_by_claim ON links (claim);
CREATE INDEX links_by_speaker ON links (speaker, topic);
CREATE INDEX links_by_track ON links (track) WHERE track IS NOT NULL;
CREATE INDEX facts_by_topic ON links (topic, track) WHERE track IS NOT NULL;

-- What each archive month held when it was last written.
CREATE TABLE archived (topic TEXT NOT NULL, month TEXT NOT NULL, contents TEXT NOT NULL, PRIMARY KEY (topic, month));

CREATE TABLE accounts (account TEXT PRIMARY KEY, topic TEXT NOT NULL);
CREATE INDEX accounts_by_topic ON accounts (topic);

-- How often an account did something. `detail` says where, when, with whom, or under what signature.
CREATE TABLE tallies (
    account TEXT NOT NULL, what TEXT NOT NULL, detail TEXT NOT NULL,
    count INTEGER NOT NULL, first TEXT NOT NULL, epoch REAL NOT NULL, last TEXT NOT NULL, source_id TEXT NOT NULL,
    PRIMARY KEY (account, what, detail)
) WITHOUT ROWID;
CREATE INDEX signatures ON tallies (account, epoch) WHERE what = 'signed';

CREATE TABLE last_speakers (thread TEXT PRIMARY KEY, account TEXT NOT NULL) WITHOUT ROWID;

-- Whose memory the pages took this to be when they were last written.
CREATE TABLE owner (topic TEXT NOT NULL);
