"""What the site says in place of the game. The page is built with it, since Python may not come."""

from companion.words import _, languages, say

_WORDS = {
    "loading": _("Loading…"),
    "unsupported": _("This browser cannot run the game. Update it, or use another."),
    "no_script": _("The game needs JavaScript. Turn it on for this site."),
    "download_failed": _("The download failed. Check the connection."),
    "download_stalled": _("The download has stalled. Check the connection."),
    "crashed": _("Something went wrong. The game is as it was last saved."),
    "waiting": _(
        "Waiting for this browser's storage, where the games are. "
        "If this goes on, close the game's other tabs."
    ),
    "unread": _(
        "This browser's storage cannot be read, so any games in it are out of reach for now. "
        "What you play without saving is lost when the page closes."
    ),
    "refused": _(
        "This browser refuses to save. Its storage may be full, or turned off for this site. "
        "What you play without saving is lost when the page closes."
    ),
    "elsewhere": _("The game went on in another tab."),
    "elsewhere_unsaved": _(
        "The game went on in another tab. What was played here could not be saved, "
        "and is lost unless you download it as a backup."
    ),
    "retry": _("Try again"),
    "play_unsaved": _("Play without saving"),
    "go_on": _("Go on from there"),
    "rescue": _("Download a backup"),
}


def splash_words() -> dict[str, dict[str, str]]:
    """Return the words by language, and then by the key that `loader.js` knows."""
    return {code: {key: say(text, code) for key, text in _WORDS.items()} for code in languages()}
