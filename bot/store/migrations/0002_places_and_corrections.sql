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
