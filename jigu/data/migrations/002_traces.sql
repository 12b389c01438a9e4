-- What happened in each turn, step by step, as JSON. Pruned by age.
CREATE TABLE traces (
    id INTEGER PRIMARY KEY,
    turn INTEGER NOT NULL,
    at TEXT NOT NULL,
    step TEXT NOT NULL
);
CREATE INDEX traces_by_turn ON traces (turn);
CREATE INDEX traces_by_age ON traces (at);

-- A row for each request to a model, kept for good. Reading a file or `jigu doctor` has no turn.
CREATE TABLE model_calls (
    id INTEGER PRIMARY KEY,
    turn INTEGER,
    at TEXT NOT NULL,
    role TEXT NOT NULL,
    input INTEGER NOT NULL,
    cached INTEGER NOT NULL,
    output INTEGER NOT NULL,
    yuan REAL NOT NULL
);
CREATE INDEX model_calls_by_turn ON model_calls (turn);
CREATE INDEX model_calls_by_age ON model_calls (at);

-- A provider's moderation refused it, so it is never sent again.
ALTER TABLE turns ADD COLUMN withheld INTEGER NOT NULL DEFAULT 0;
