-- A post is owed a correction while it shows its entry as of an older entry than the one that last changed it.
ALTER TABLE posts ADD COLUMN changed_by INTEGER NOT NULL DEFAULT 0;
ALTER TABLE posts ADD COLUMN shown_as_of INTEGER NOT NULL DEFAULT 0;
CREATE INDEX posts_uncorrected ON posts (entry) WHERE shown_as_of < changed_by;
CREATE INDEX posts_by_message ON posts (message) WHERE message > 0;

-- The channels and threads where a campaign was lately played.
CREATE TABLE places (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    channel  INTEGER NOT NULL,
    linked   INTEGER NOT NULL,  -- the channel itself, or a thread's parent
    since    INTEGER NOT NULL,  -- the entry with which play last came here
    PRIMARY KEY (campaign, channel)
) WITHOUT ROWID;
CREATE INDEX places_by_channel ON places (channel);
INSERT INTO places
SELECT e.campaign, p.channel, p.channel, max(e.number)
FROM posts p JOIN entries e ON e.id = p.entry
JOIN rows r ON r.campaign = e.campaign AND r.kind = 'channel' AND r.key = CAST(p.channel AS TEXT)
GROUP BY e.campaign, p.channel;

-- A campaign's channels and threads that Discord has deleted.
CREATE TABLE gone (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    channel  INTEGER NOT NULL,
    PRIMARY KEY (campaign, channel)
) WITHOUT ROWID;

-- The casters whom an entry is about, besides its own.
CREATE TABLE touches (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    caster   INTEGER NOT NULL,
    number   INTEGER NOT NULL,
    audience INTEGER NOT NULL,
    PRIMARY KEY (campaign, caster, number)
) WITHOUT ROWID;

-- Used since the bot was last seen in its server, and so never deleted for that.
ALTER TABLE campaigns ADD COLUMN spared INTEGER NOT NULL DEFAULT 0;
UPDATE campaigns SET spared = 1 WHERE left_at <= (
    SELECT json_extract(CAST(body AS TEXT), '$.at') FROM entries
    WHERE campaign = campaigns.id AND kind != 'erase' ORDER BY number DESC LIMIT 1
);

-- In format 1, an undo that raced an erasure could put a person back without listing them.
INSERT OR IGNORE INTO people
SELECT campaign, json_extract(CAST(doc AS TEXT), '$.owner') FROM rows WHERE kind = 'caster'
UNION SELECT campaign, value FROM rows, json_each(CAST(doc AS TEXT), '$.users') WHERE kind = 'dms'
UNION SELECT campaign, CAST(key AS INTEGER) FROM rows WHERE kind = 'active';
