CREATE TABLE campaigns (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: old buttons name it
    guild      INTEGER NOT NULL,
    discard_at INTEGER,  -- set while it is being restored, and once it is deleted
    left_at    INTEGER   -- when the bot was removed from the server
);
CREATE INDEX campaigns_by_guild ON campaigns (guild);

-- The present state: one JSON document for each caster, modifier, ruling, linked channel and so on.
CREATE TABLE rows (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    kind     TEXT NOT NULL,
    key      TEXT NOT NULL,
    last     INTEGER NOT NULL,  -- the latest standing entry that changed it
    doc      BLOB NOT NULL,
    PRIMARY KEY (campaign, kind, key)
) WITHOUT ROWID;
CREATE UNIQUE INDEX one_campaign_a_channel ON rows (key) WHERE kind = 'channel';

CREATE TABLE entries (
    id          INTEGER PRIMARY KEY,
    campaign    INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    interaction INTEGER UNIQUE,
    kind        TEXT NOT NULL,
    actor       INTEGER NOT NULL,
    caster      INTEGER NOT NULL,
    audience    INTEGER NOT NULL,
    target      INTEGER,  -- the entry that this one undoes, redoes, refunds or amends
    body        BLOB NOT NULL,
    undo        BLOB,     -- old values of the fields that it changed; NULL if it cannot be undone
    UNIQUE (campaign, number)
);
CREATE INDEX entries_by_caster ON entries (campaign, caster, number);
CREATE INDEX entries_by_target ON entries (campaign, target, number) WHERE target IS NOT NULL;
CREATE TRIGGER entries_are_append_only BEFORE UPDATE ON entries WHEN NEW.undo IS NOT NULL OR NEW.number != OLD.number
BEGIN
    SELECT RAISE(ABORT, 'an entry is rewritten only to erase a person');
END;
CREATE TRIGGER entries_go_with_their_campaign BEFORE DELETE ON entries
WHEN (SELECT discard_at IS NULL FROM campaigns WHERE id = OLD.campaign)
BEGIN
    SELECT RAISE(ABORT, 'an entry is deleted only with its campaign');
END;

-- Where an entry is posted. `message` is NULL until Discord has taken it, and 0 if it never can.
CREATE TABLE posts (
    entry   INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    message INTEGER
);
CREATE INDEX posts_undelivered ON posts (entry) WHERE message IS NULL;

-- What a button offers, where that is too long for the button itself.
CREATE TABLE offers (
    interaction INTEGER PRIMARY KEY,
    campaign    INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user        INTEGER NOT NULL,
    made_at     INTEGER NOT NULL,
    body        BLOB NOT NULL
);
CREATE INDEX offers_by_campaign ON offers (campaign);

-- Which campaigns name a person, so that they can be erased without reading every log.
CREATE TABLE people (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user     INTEGER NOT NULL,
    PRIMARY KEY (campaign, user)
) WITHOUT ROWID;
CREATE INDEX people_by_user ON people (user);

CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
