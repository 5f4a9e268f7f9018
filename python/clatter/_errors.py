"""What the package raises, with the messages that the command prints."""


class InputError(ValueError):
    """Bad input, for which the command exits with 2.

    >>> try:
    ...     clatter.check("inputs/slabs.yaml", set={"histories": -1})
    ... except clatter.InputError as error:
    ...     "histories" in str(error)
    True
    """


class DeviceError(RuntimeError):
    """No OpenCL driver, or a device that is too small or failing.

    >>> try:
    ...     result = clatter.run("inputs/slabs.yaml", set={"histories": 1e4})
    ... except clatter.DeviceError:
    ...     result = clatter.run("inputs/slabs.yaml", set={"histories": 1e4}, device="cpu")
    """


class HostError(OSError):
    """A failure of the host or its file system, such as a full disk.

    >>> issubclass(clatter.HostError, OSError)
    True
    """


class DeckWarning(UserWarning):
    """Something that runs, but may not be what was meant.

    >>> import warnings
    >>> with warnings.catch_warnings(action="error", category=clatter.DeckWarning):
    ...     result = clatter.run("inputs/slabs.yaml", set={"histories": 1e4})
    """
