-- A record's fields are JSON in `body`; the other columns only index it.
CREATE TABLE records (
    kind TEXT NOT NULL,
    id INTEGER NOT NULL,
    first_day TEXT NOT NULL,
    last_day TEXT NOT NULL,
    owner TEXT,
    body TEXT NOT NULL,
    PRIMARY KEY (kind, id)
);
CREATE INDEX records_by_day ON records (kind, last_day, first_day);
CREATE INDEX records_by_owner ON records (owner) WHERE owner IS NOT NULL;

CREATE TABLE counters (kind TEXT PRIMARY KEY, last INTEGER NOT NULL);

CREATE TABLE turns (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    origin TEXT NOT NULL,
    key TEXT UNIQUE,
    message TEXT NOT NULL,
    tasks TEXT,
    reply TEXT
);
CREATE INDEX turns_in_chat ON turns (id) WHERE origin = 'chat';

CREATE TABLE journal (
    id INTEGER PRIMARY KEY,
    turn INTEGER NOT NULL REFERENCES turns,
    step INTEGER NOT NULL,
    cause TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    kind TEXT NOT NULL,
    before TEXT,
    after TEXT
);
CREATE INDEX journal_by_turn ON journal (turn);
CREATE INDEX journal_undoable ON journal (id) WHERE cause = 'asked' AND NOT undone;

-- Working state that undo never touches: the open question, the planner's draft, and the like.
CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL);
