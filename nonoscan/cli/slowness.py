"""Saying that the solver's core is missing, but only once that has cost the user time."""

SLOW_CORE = (
    "the solver is slow because its C core was not built; "
    "install a C compiler and Python's headers, then install nonoscan again"
)


def core_messages(*, was_slow: bool) -> list[str]:
    if not was_slow:
        return []
    from nonoscan.solver import CORE

    return [SLOW_CORE] if CORE == "Python" else []
