-- The user's messages, saved before any work. `key` is the sender's id for one.
CREATE TABLE inbox (
    id INTEGER PRIMARY KEY,
    key TEXT UNIQUE,
    state TEXT NOT NULL DEFAULT 'new',
    body TEXT NOT NULL
);
CREATE INDEX inbox_open ON inbox (id) WHERE state IN ('new', 'taken');

-- One send, which may carry several letters. It is saved before it is tried, so a retry is the same send.
CREATE TABLE bubbles (
    id INTEGER PRIMARY KEY,
    client_id TEXT NOT NULL,
    text TEXT NOT NULL,
    about TEXT,
    tries INTEGER NOT NULL DEFAULT 0,
    open INTEGER NOT NULL DEFAULT 1,
    message_id TEXT
);
CREATE INDEX bubbles_open ON bubbles (id) WHERE open;
CREATE INDEX bubbles_by_message ON bubbles (message_id) WHERE message_id IS NOT NULL;

-- All that Jigu has had to say. The unique `key` is what keeps a thing from being said twice.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    state TEXT NOT NULL,
    owed INTEGER NOT NULL,
    held INTEGER NOT NULL DEFAULT 0,
    bubble INTEGER,
    body TEXT NOT NULL,
    file BLOB
);
CREATE INDEX outbox_owed ON outbox (id) WHERE owed;
CREATE INDEX outbox_by_bubble ON outbox (bubble) WHERE bubble IS NOT NULL;
