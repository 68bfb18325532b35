/** "Shef", so that another program's database is never taken for a store. */
export const APPLICATION_ID = 0x53686566;

/** Each step takes a store to the next format version. A released step never changes. */
export const MIGRATIONS: string[] = [
  `
  CREATE TABLE settings (id INTEGER PRIMARY KEY CHECK (id = 1), data TEXT NOT NULL);
  CREATE TABLE sources (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, data TEXT NOT NULL);

  CREATE TABLE holdings (
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL,
    identifier TEXT NOT NULL,
    record_id TEXT NOT NULL,
    deleted INTEGER NOT NULL,
    seen INTEGER NOT NULL,
    root TEXT,
    edition TEXT,
    data TEXT NOT NULL,
    UNIQUE (identifier, source)
  );
  CREATE INDEX holdings_by_source ON holdings (source);
  CREATE INDEX holdings_by_record ON holdings (substr(record_id, 1, 12));
  CREATE INDEX holdings_by_root ON holdings (root, source, deleted, edition) WHERE root IS NOT NULL;
  CREATE TABLE originals (holding INTEGER PRIMARY KEY, text TEXT NOT NULL);
  -- A short hash of each (base URL, identifier) in a holding's provenance. Those with the holding's
  -- own identifier are found through that: a row in a random place would cost a page in each commit.
  CREATE TABLE origins (hash INTEGER, holding INTEGER, PRIMARY KEY (hash, holding)) WITHOUT ROWID;

  CREATE TABLE records (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    published INTEGER NOT NULL,
    datestamp INTEGER NOT NULL,
    deleted INTEGER NOT NULL,
    -- The profile is what decides its sets. Few are distinct, so a page reads them from memory.
    profile INTEGER NOT NULL,
    source INTEGER NOT NULL,
    source_identifier TEXT,
    parent_id TEXT,
    position INTEGER,
    renderer INTEGER NOT NULL,
    next_change INTEGER,
    data TEXT NOT NULL
  );
  CREATE INDEX records_by_parent ON records (parent_id, position) WHERE parent_id IS NOT NULL;
  CREATE INDEX records_by_renderer ON records (renderer);
  CREATE INDEX records_by_next_change ON records (next_change) WHERE next_change IS NOT NULL;
  CREATE TABLE profiles (id INTEGER PRIMARY KEY, data TEXT NOT NULL UNIQUE);
  CREATE TABLE bodies (seq INTEGER PRIMARY KEY, json TEXT NOT NULL);
  -- The key is (the format's term << 40) + seq, so that one format's pages lie together.
  -- The containers are text, which SQLite joins into a page without copying each one first.
  CREATE TABLE renderings (
    key INTEGER PRIMARY KEY,
    ids TEXT,
    has_slots INTEGER NOT NULL,
    containers TEXT NOT NULL
  );
  CREATE TABLE fragments (
    seq INTEGER PRIMARY KEY,
    root_id TEXT NOT NULL,
    slot INTEGER NOT NULL,
    xml TEXT NOT NULL
  );
  CREATE INDEX fragments_by_root ON fragments (root_id);

  -- A term is a format, a built-in set or a source, with the count of its members.
  CREATE TABLE terms (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    total INTEGER NOT NULL DEFAULT 0,
    live INTEGER NOT NULL DEFAULT 0
  );
  CREATE TABLE membership (
    term INTEGER,
    datestamp INTEGER,
    seq INTEGER,
    deleted INTEGER NOT NULL,
    PRIMARY KEY (term, datestamp, seq)
  ) WITHOUT ROWID;
  CREATE TABLE in_flight (id INTEGER PRIMARY KEY AUTOINCREMENT, since INTEGER, expires INTEGER);

  -- Only the index is kept, under each record's seq. The text comes folded, save for ASCII.
  CREATE VIRTUAL TABLE search_words USING fts5 (
    title, creator, subject, abstract, identifier,
    content = '', contentless_delete = 1, tokenize = ascii
  );
  -- One row for each record that was ever public. It takes the next change number whenever it is
  -- written, so a reader catches up by asking for higher ones. A facet has one value on each line.
  CREATE TABLE search_facts (
    change INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL UNIQUE,
    profile INTEGER NOT NULL,
    datestamp INTEGER NOT NULL,
    deleted INTEGER NOT NULL,
    top_level INTEGER NOT NULL,
    title_length INTEGER,
    title_key TEXT,
    language TEXT,
    descriptionLanguage TEXT,
    kind TEXT,
    year TEXT,
    rights TEXT,
    access TEXT,
    field TEXT,
    publisher TEXT,
    creator TEXT,
    subject TEXT
  );

  CREATE TABLE rulings (id INTEGER PRIMARY KEY, record_id TEXT NOT NULL, data TEXT NOT NULL);
  CREATE INDEX rulings_by_record ON rulings (record_id);
  CREATE TABLE quarantine (
    id TEXT NOT NULL UNIQUE,
    source INTEGER NOT NULL,
    identifier TEXT,
    cause TEXT NOT NULL,
    status TEXT NOT NULL,
    seen INTEGER NOT NULL,
    data TEXT NOT NULL
  );
  CREATE INDEX quarantine_by_source ON quarantine (source, id);
  CREATE INDEX quarantine_by_cause ON quarantine (status, source, cause);
  CREATE INDEX quarantine_by_identifier ON quarantine (identifier);
  CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source INTEGER NOT NULL,
    status TEXT NOT NULL,
    data TEXT NOT NULL
  );
  CREATE INDEX runs_by_source ON runs (source, status);
  `,
  // The keys that have changed inside rows of JSON are in `../version-1.ts`.
  `
  ALTER TABLE holdings RENAME COLUMN edition TO components_digest;
  -- From now on these are packed, and so are blobs: a holding's data, originals, bodies and oai_dc.
  ALTER TABLE holdings ADD COLUMN skipped INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE profiles RENAME TO classifications;
  ALTER TABLE records RENAME COLUMN profile TO classification;
  ALTER TABLE search_facts RENAME COLUMN profile TO classification;
  -- The parts of a finding aid's last whole XML that an unfinished update has replaced.
  CREATE TABLE earlier_parts (root_id TEXT, id TEXT, data TEXT NOT NULL, PRIMARY KEY (root_id, id));
  -- What curators have done.
  CREATE TABLE log (id INTEGER PRIMARY KEY, source INTEGER, data TEXT NOT NULL);
  -- The end of a record's range of years. The facet has its start.
  ALTER TABLE search_facts ADD COLUMN last_year INTEGER;
  ALTER TABLE search_facts ADD COLUMN place TEXT;
  ALTER TABLE search_facts ADD COLUMN type TEXT;
  ALTER TABLE search_facts ADD COLUMN textLanguage TEXT;
  -- FTS5 cannot add columns. A record is found in the earlier table until it is indexed again.
  ALTER TABLE search_words RENAME TO earlier_words;
  CREATE VIRTUAL TABLE search_words USING fts5 (
    title, creator, subject, abstract, identifier, contributor, publisher, place, type, address,
    content = '', contentless_delete = 1, tokenize = ascii
  );
  -- One segment for a batch, and fewer passes to merge them. Writing takes 7% less CPU.
  INSERT INTO search_words (search_words, rank) VALUES ('hashsize', 8388608);
  INSERT INTO search_words (search_words, rank) VALUES ('automerge', 8);
  ALTER TABLE quarantine ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
  DROP INDEX quarantine_by_cause;
  CREATE INDEX quarantine_by_cause ON quarantine (status, source, cause, revision);
  -- The runs that can be undone, and what they replaced.
  CREATE TABLE kept_runs (source INTEGER, id INTEGER, data TEXT NOT NULL, PRIMARY KEY (source, id));
  CREATE TABLE run_steps (run INTEGER, number INTEGER, data TEXT NOT NULL, PRIMARY KEY (run, number));
  `,
];

export const FORMAT_VERSION = MIGRATIONS.length;
