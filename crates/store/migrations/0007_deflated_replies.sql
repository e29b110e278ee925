-- A long reply is kept here, and its `reply` is empty.
ALTER TABLE receipts ADD COLUMN deflated BYTEA;
