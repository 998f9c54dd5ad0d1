"""Our bot's statistics at a table of its own kind, to set a player's beside."""

# By the number of players. `python -m benchmarks bot_rates` measures them.
BOT_RATES: dict[int, dict[str, float]] = {
    4: {},
    3: {},
}
