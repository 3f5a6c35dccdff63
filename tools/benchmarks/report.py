"""Printing figures beside their targets."""

import operator

missed = []


def report(name, value, unit="", *, at_most=None, at_least=None, below=None, above=None):
    """Prints a figure. If it misses a target, its name is added to `missed`."""
    line = f"  {name}: {value:,.{0 if isinstance(value, int) else 2}f}{unit}"
    for words, target, meets in (
        ("at most", at_most, operator.le),
        ("at least", at_least, operator.ge),
        ("below", below, operator.lt),
        ("above", above, operator.gt),
    ):
        if target is not None:
            is_met = meets(value, target)
            line += f"  ({words} {target}: {'met' if is_met else 'MISSED'})"
            if not is_met:
                missed.append(name)
    print(line, flush=True)
