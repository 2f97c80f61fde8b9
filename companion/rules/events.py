"""What happened, in the form that records hold."""

from typing import Any

Event = dict[str, Any]

FIELDS: dict[str, tuple[str, ...]] = {
    "turn": (),
    "skip": (),
    "spin": ("face",),
    "move": ("to",),
    "square": ("number", "card"),
    "nagareboshi": ("card",),
    "swap": ("other", "gave", "got"),
    "redraw": ("hand",),
    "round": ("opponent", "cards"),
    "challenge": ("opponent", "territory", "result"),
    "riki": ("level",),
    "ally": ("territory", "power", "change"),
    "drop": ("allies", "power", "aim", "cell", "outcome"),
    "attack": ("points", "landed"),
    "eliminated": (),
}
_SECRETS = {"start": ("seed", "hands", "hits"), "swap": ("gave", "got"), "redraw": ("hand",)}


def plain(value: Any) -> Any:
    """A value as JSON gives it back: an ally as a dict, a tuple as a list, a cell as a string."""
    if hasattr(value, "_asdict"):
        return value._asdict()
    if isinstance(value, tuple | list):
        return [plain(each) for each in value]
    return str(value) if isinstance(value, str) else value


def event(kind: str, /, **fields: Any) -> Event:
    return {"event": kind} | {name: plain(value) for name, value in fields.items()}


def public(whole: Event) -> Event:
    """The event as the whole table sees it."""
    secrets = _SECRETS.get(whole["event"], ())
    return {name: value for name, value in whole.items() if name not in secrets}
