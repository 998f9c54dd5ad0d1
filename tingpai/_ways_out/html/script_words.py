"""The few words that the page's scripts put together themselves. They fill in the fields."""

from tingpai._basics.language import later, translated
from tingpai._values.tiles import NAMES
from tingpai._ways_out.parts import words

_WORDS = {
    "add": later("Add {tile}"),
    "remove": later("Remove {tile}"),
    "discard": later("Discard {tile}"),
    "into": later("Tiles go to: {field}"),
    "entered": later("{count} of 13 tiles so far. For a short hand as it is, press Analyze."),
    "houseRules": later("House rules"),
    "searching": later("Searching…"),
    "noServer": later("The server does not answer. Is `tingpai serve` still running?"),
    "loading": later("Loading the engine…"),
    "noEngine": later("The engine could not be loaded, or ran out of memory."),
    "stopped": later("Stopped."),
    "tooLarge": later("The files are larger than {size} MB; use `tingpai report` for these."),
    "unreadable": later("The browser could not read {name}."),
    "forgotten": later("This browser no longer holds those files. Open them again."),
    "allGames": later("All {count} games: a report"),
    "whose": later("Whose play?"),
    "score": later("{right} of {done} without a mistake"),
    "playOut": later("Play it out"),
    "moreTrials": later("More trials"),
    "stop": later("Stop"),
    "setDone": later("That was the last problem: {right} of {done} without a mistake."),
    "otherPlayers": later("Other players"),
    "again": later("Try again"),
}


def script_words() -> dict[str, str]:
    return {key: translated(text) for key, text in _WORDS.items()}


def tile_names() -> dict[str, str]:
    return {name: words.tile_name(name) for name in NAMES}
