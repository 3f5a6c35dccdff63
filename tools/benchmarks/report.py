"""Printing figures beside their targets."""

missed = []


def report(name, value, unit="", *, at_most=None, at_least=None):
    verdict = ""
    if at_most is not None or at_least is not None:
        met = value <= at_most if at_least is None else value >= at_least
        target = f"at most {at_most}" if at_least is None else f"at least {at_least}"
        verdict = f"  ({target}: {'met' if met else 'MISSED'})"
        if not met:
            missed.append(name)
    print(f"  {name}: {value:,.{0 if isinstance(value, int) else 2}f}{unit}{verdict}", flush=True)
