"""The puzzles, games and drawings on disk: one SQLite file, and the token that lies beside it.

``database`` is the file, ``entries`` says what an entry means, and ``store`` keeps them.
"""
