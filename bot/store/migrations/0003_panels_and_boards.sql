-- Rows and entries have new fields, which a release that reads format 2 would refuse.

-- When a person or a campaign was erased, so that the automatic backups from before then can be dropped in time.
CREATE TABLE erasures (at REAL PRIMARY KEY) WITHOUT ROWID;

-- Automatic backups have this in their names, so that two databases can share a folder.
INSERT OR IGNORE INTO facts VALUES ('database id', lower(hex(randomblob(4))));

-- Where a campaign's live party board is posted.
CREATE TABLE boards (
    campaign INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    channel  INTEGER NOT NULL,
    parent   INTEGER NOT NULL,  -- a thread's channel, or 0
    message  INTEGER NOT NULL
);
