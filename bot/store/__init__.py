"""What is stored, in SQLite or PostgreSQL through one set of queries."""
