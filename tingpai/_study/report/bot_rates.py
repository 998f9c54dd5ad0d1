"""Our bot's statistics at a table of its own kind, to set a player's beside."""

# By the number of players. `python -m benchmarks bot_rates` measures them, in 100 games of each.
BOT_RATES: dict[int, dict[str, float]] = {
    4: {"win": 0.202, "deal_in": 0.105, "riichi": 0.191, "call": 0.383, "tenpai": 0.436}
    | {"win_points": 6184, "deal_in_points": 5483},
    3: {"win": 0.263, "deal_in": 0.126, "riichi": 0.297, "call": 0.212, "tenpai": 0.475}
    | {"win_points": 8739, "deal_in_points": 9031},
}
