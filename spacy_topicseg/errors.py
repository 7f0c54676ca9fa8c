"""The errors that name a user's mistake. Each message is one line."""


class TopicsegError(ValueError):
    """Something that the caller can put right."""


class SettingError(TopicsegError):
    """A setting is out of range, or cannot be met for this text."""


class InputError(TopicsegError):
    """A document, a file or stored data cannot be read."""


def require(condition: object, name: str, expected: str, value: object) -> None:
    """Refuse the `value` of setting `name` unless `condition` holds."""
    if not condition:
        raise SettingError(f"{name} must be {expected}, not {value!r}")


def throw(error: InputError) -> None:
    """The default for `on_error`."""
    raise error
