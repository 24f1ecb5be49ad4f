"""Games on the disk, in SQLite."""
