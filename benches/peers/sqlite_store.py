"""SQLite FTS5, alone or fused with sqlite-vec.

It goes through APSW, because many builds of Python's own `sqlite3` cannot load extensions.
"""

import re
from pathlib import Path
from typing import TYPE_CHECKING

import apsw
from protocol import LIMIT, Turn, document

if TYPE_CHECKING:
    from encoder import Encoder

# The index refers to `turns` for its content, so that a text is stored once.
SCHEMA = """
pragma journal_mode = wal;
pragma synchronous = full;
create table if not exists turns(number integer primary key, id, session, speaker, at, text);
create virtual table if not exists words
    using fts5(text, content = turns, content_rowid = number, tokenize = 'porter unicode61');
"""
BY_WORDS = """
select id, text
from (select rowid, rank from words where words match :words order by rank limit :limit) as hit
join turns on number = hit.rowid
order by hit.rank
"""
# Reciprocal rank fusion, with the usual constant and equal weights.
BY_BOTH = """
with places as (
    select rowid as number, row_number() over (order by rank) as place
    from (select rowid, rank from words where words match :words order by rank limit :limit)
    union all
    select rowid, row_number() over (order by distance)
    from vectors where vector match :vector and k = :limit
)
select id, text from places join turns using (number)
group by number order by sum(1.0 / (60 + place)) desc limit :limit
"""


def any_word(query: str) -> str:
    """FTS5 wants every word of a bare query, which hardly any turn has."""
    words = dict.fromkeys(re.findall(r"\w+", query.lower()))
    return " OR ".join(f'"{word}"' for word in words) or '""'


class SqliteStore:
    def __init__(self, folder: Path, encoder: "Encoder | None") -> None:
        self._encoder = encoder
        self._database = apsw.Connection(str(folder / "turns.db"))
        self._database.execute(SCHEMA).fetchall()
        if encoder:
            # Imported here, so that FTS5 alone is not charged for NumPy's memory.
            import sqlite_vec
            from encoder import DIMENSIONS

            self._database.enable_load_extension(True)
            self._database.load_extension(sqlite_vec.loadable_path())
            # The vectors have unit length, so the default distance orders them as cosine does.
            self._database.execute(
                f"create virtual table if not exists vectors using vec0(vector float[{DIMENSIONS}])"
            )

    def add(self, turns: list[Turn]) -> None:
        execute = self._database.execute
        with self._database:
            for turn in turns:
                text = document(turn)
                row = (turn["id"], turn["session"], turn["speaker"], turn["at"], text)
                execute("insert into turns values (null, ?, ?, ?, ?, ?)", row)
                number = self._database.last_insert_rowid()
                execute("insert into words(rowid, text) values (?, ?)", (number, text))
                if self._encoder:
                    vector = self._encoder.encode(text).tobytes()
                    execute("insert into vectors(rowid, vector) values (?, ?)", (number, vector))

    def recall(self, query: str) -> list[str]:
        values: dict[str, str | int | bytes] = {"words": any_word(query), "limit": LIMIT}
        if self._encoder:
            values["vector"] = self._encoder.encode(query).tobytes()
        rows = self._database.execute(BY_BOTH if self._encoder else BY_WORDS, values)
        return [str(row[0]) for row in rows]

    def close(self) -> None:
        self._database.close()
