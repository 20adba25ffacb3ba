CREATE TABLE sources (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    thread TEXT NOT NULL,
    recipients TEXT NOT NULL,
    headers TEXT NOT NULL
);
CREATE INDEX sources_by_thread ON sources (thread);

CREATE TABLE entries (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    fingerprint BLOB NOT NULL UNIQUE,
    source_id TEXT NOT NULL REFERENCES sources,
    name TEXT NOT NULL,
    address TEXT NOT NULL,
    handle TEXT NOT NULL,
    time TEXT NOT NULL,
    epoch REAL NOT NULL,
    text TEXT NOT NULL,
    words TEXT, -- NULL where it is the whole text
    quoted TEXT NOT NULL
);
CREATE INDEX entries_by_source ON entries (source_id);
CREATE INDEX entries_by_time ON entries (epoch);

-- Digests of the messages and sources that must not come back.
CREATE TABLE forgotten (digest BLOB PRIMARY KEY) WITHOUT ROWID;

-- Entries that were deleted or cut, until every later layer has let go of them too.
CREATE TABLE erased (seq INTEGER PRIMARY KEY, source_id TEXT NOT NULL, only_quotes INTEGER NOT NULL);
CREATE INDEX erased_by_source ON erased (source_id);

-- The words that only those entries held, for as long.
CREATE TABLE lost_words (word TEXT PRIMARY KEY) WITHOUT ROWID;

CREATE TRIGGER entries_are_never_updated BEFORE UPDATE ON entries
BEGIN SELECT RAISE(ABORT, 'evidence is append-only'); END;

CREATE TRIGGER entries_are_never_replaced BEFORE INSERT ON entries
WHEN EXISTS (SELECT 1 FROM entries WHERE seq = NEW.seq OR fingerprint = NEW.fingerprint)
BEGIN SELECT RAISE(ABORT, 'evidence is append-only'); END;

CREATE TRIGGER entries_leave_only_by_forget BEFORE DELETE ON entries
WHEN NOT EXISTS (SELECT 1 FROM erased WHERE seq = OLD.seq)
BEGIN SELECT RAISE(ABORT, 'evidence is append-only'); END;

CREATE TRIGGER sources_are_never_updated BEFORE UPDATE ON sources
BEGIN SELECT RAISE(ABORT, 'evidence is append-only'); END;

CREATE TRIGGER sources_are_never_replaced BEFORE INSERT ON sources
WHEN EXISTS (SELECT 1 FROM sources WHERE id = NEW.id)
BEGIN SELECT RAISE(ABORT, 'evidence is append-only'); END;

CREATE TRIGGER sources_leave_only_by_forget BEFORE DELETE ON sources
WHEN EXISTS (SELECT 1 FROM entries WHERE source_id = OLD.id) AND NOT EXISTS (SELECT 1 FROM erased WHERE source_id = OLD.id)
BEGIN SELECT RAISE(ABORT, 'evidence is append-only'); END;
