"""The two ways a request can fail without being false."""


class InputError(ValueError):
    """The user's input is wrong or past a limit; the message is one line that names the cause."""


class Undecided(Exception):
    """The question could not be settled: a ball too wide, a solver's unknown, a time-out."""
