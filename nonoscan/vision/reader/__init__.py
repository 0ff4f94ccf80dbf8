"""Pixels to a ``Reading``. Start at ``pipeline``, which calls the stages in order."""
