"""Copies a campaign's first log entry until it has COUNT: fill_log.py DATABASE COUNT"""
import sqlite3
import sys

with sqlite3.connect(sys.argv[1]) as database:
    database.execute(
        """WITH RECURSIVE n(seq) AS (SELECT 2 UNION ALL SELECT seq + 1 FROM n WHERE seq < ?)
           INSERT INTO log_entries (id, campaign_id, seq, table_reading, gm_reading)
           SELECT printf('%021d', n.seq), campaign_id, n.seq, table_reading, gm_reading
           FROM n, (SELECT * FROM log_entries LIMIT 1)""",
        (int(sys.argv[2]),),
    )
    database.commit()
    database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
