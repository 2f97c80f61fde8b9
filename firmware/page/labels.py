"""The words of the page's own controls."""

from functools import lru_cache

from companion.words import _, say

LABELS = {
    "button": _("The button: tap, or hold"),
    "screen": _("The screen"),
    "box": _("The box"),
    "board": _("The board"),
    "grid": _("The grid"),
    "hand": _("Your hand"),
    "players": _("Players"),
    "rally": _("Rally!"),
    "touchSquare": _("Touch a ringed square."),
    "touchCards": _("Touch a card to raise or lower it. Give one, two or three."),
    "offline": _("The emulator has stopped. Start it again, and this page will follow."),
    "noVoice": _("This device has no voice of its own for this language."),
    "readAloud": _("The story is read aloud."),
    "pdfComing": _("Downloading…"),
    "pdfFailed": _("The PDF did not come. Check the connection."),
    "tryAgain": _("Try again"),
    "fileSent": _("Look for … among your downloads. Is it not there?"),
    "fileShared": _("The file has been handed over."),
    "fileNotSaved": _("The file is not saved yet."),
    "share": _("Save or share it"),
    "useABrowser": _(
        "Where files cannot be saved, open the page in Safari or Chrome: "
        "look for Open in browser in the app's menu. Games stay where they were played."
    ),
    "offlineNever": _("From this address it needs a connection to start."),
    "offlineFilling": _("Getting ready for playing offline…"),
    "offlineReady": _("Ready for playing offline."),
    "offlineFailed": _("Not ready for playing offline. Open it again with a good connection."),
    "newVersion": _("A new version is waiting, under More…"),
}


@lru_cache(maxsize=4)
def labels(language: str) -> dict[str, str]:
    return {key: say(text, language) for key, text in LABELS.items()}
