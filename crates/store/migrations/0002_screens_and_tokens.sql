-- NULL while the campaign has no shared screen.
ALTER TABLE campaigns ADD COLUMN screen_code TEXT;
CREATE UNIQUE INDEX campaigns_by_screen ON campaigns (screen_code);

-- An API token is a session that has these three: it holds at one table only.
ALTER TABLE sessions ADD COLUMN campaign_id TEXT REFERENCES campaigns ON DELETE CASCADE;
ALTER TABLE sessions ADD COLUMN token_id TEXT;
ALTER TABLE sessions ADD COLUMN token_name TEXT;
CREATE INDEX sessions_by_campaign ON sessions (campaign_id);
CREATE UNIQUE INDEX sessions_by_token_id ON sessions (token_id);
