"""Messages about hosts and the arena."""

WORDS = {
    "weights_need_table": "a file of weights can play only on our own table, with no program",
    "programs_need_host": "another program can play only with riichienv as the host",
    "host_lacks_preset": "with riichienv as the host, the preset can only be tenhou",
    "choice_illegal": "choose gave {answer}, which is not one of the prompt's legal moves",
    "not_a_function": "{field} must be a function, not {value}",
    "action_alone": "this action is not from a result, so its position is not known",
    "arena_line": "{path}, line {number}",
    "mixed_settings": "its settings, {settings}, are not those of the first game",
    "other_seating": "{names} is not the seating of this game",
    "more_games_kept": (
        "{path} holds games beyond --games {games}; they count too, so the report is of {total:,}"
    ),
}
