"""The English words of messages about commands, the page, and the files that they keep."""

WORDS = {
    # Profiles
    "profile_estimate": (
        "These are estimates for opponents who play as the profile does, from what this seat "
        "can see."
    ),
    "ordinary_opponents": (
        "An opponent with no river given is an ordinary one for the turn, not in riichi."
    ),
    "wall_at_table": "at a real table the wall is not known; leave wall out",
    "order_unknown": (
        "The rivers do not fit one order of play, so only tiles that surely passed count as safe."
    ),
    "not_a_profile": "{source} is not a profile; `tingpai fit` makes one",
    "newer_profile": (
        "{source} is a profile of version {version}, from a newer tingpai; upgrade to use it"
    ),
    "profile_type": "profile must be a file's path, not {given}",
    "profile_players": "the profile {name} is for {its} players, and this table has {players}",
    "damaged_profile": "the profile {source} is damaged: {part} is missing or impossible",
    "profile_not_json": "the profile {path} is damaged: it is not whole JSON",
    # Reviews
    "review_own_draws": "Own draws only, from the unseen tiles: no ron, later calls or defence.",
    "review_forced": (
        "Forced discards are not graded; those under an opponent's riichi do not count."
    ),
    "review_efficiency": (
        "Efficiency is the played discards' figures as a share of the best ones'."
    ),
    "review_at_table": (
        "Choices are judged by the table model, from what the seat could see. A loss within the "
        "model's error is fine, and is not counted."
    ),
    "self_draw_review": (
        "its review of {file} is by self-draw alone, and has no mistakes by kind; give the log"
    ),
    "damaged_review": "line {number} is not a whole review",
    "damaged_field": "{name} is missing or impossible",
    "not_whole_json": "it is not whole JSON",
    "damaged_problems": "these problems are damaged: {cause}",
    "damaged_problem": "problem {number} is damaged: {cause}",
    "player_absent": "{player} plays in none of the games; some who do: {names}",
    "games_skipped": "{count:,} games were skipped: {player} does not play in them",
    "games_kept": "{count:,} games are already in {path}",
    "player_nowhere": "no game of {player} could be read",
    "profile_needs_table": "--profile is for the table model, and does not go with --objective",
    "json_or_csv": "give --json or --csv, not both",
    "not_problems": "this is not a set of problems; `tingpai report --problems FILE` makes one",
    "newer_problems": "these problems are of version {version}; upgrade tingpai to open them",
    "foreign_line": "{path}, line {number}, is not from a review of many games; name a new file",
    "other_settings": "{path} was begun with {settings}; use those, or a new file",
    "no_decisions": "no visible hand makes a discard in this log",
    "unknown_seat": "{wanted} does not name one visible seat; there are {listed}",
    "no_decision": "there is no decision {name}; rounds end at {values}",
    "call_alone": "{name} is a call with no discard after it; leave out --json and --html",
    "several_seats": "several seats have a decision {name}; choose one with --seat",
    "several_rounds": "the file holds {count} rounds of that name; give one game to a file",
    "several_games": "{name} holds several games; review each of tingpai.replay.read_games(path)",
    # Exports
    "not_an_export": "{path} holds something else; name a new or empty folder",
    "other_export": "{path} was begun with {settings}; use those, or a new folder",
    # The arena
    "player_illegal": "its move {answer} is not legal",
    "unknown_player": (
        "{entrant} is not a player; name one of {ours}, or give a program as mjai:COMMAND"
    ),
    "player_stopped": "it stopped",
    "cannot_start": "cannot start {command}: {error}",
    "player_stalled": "it gave no answer within {patience:g} s",
    "player_garbled": "its answer {line} is not JSON",
    # Long runs
    "needs_dask": '--scheduler needs Dask; in the checkout, run: pip install ".[dask]"',
    "no_scheduler": "cannot reach the scheduler at {address}: {error}",
    "scheduler_lost": "the scheduler at {address} was lost; finished games are kept",
    "worker_killed": "a worker was killed, perhaps for want of memory",
    "too_deep_for_browser": (
        "a deep search needs more memory than a browser has; lower the effort, or install tingpai"
    ),
    "worker_failed": "its worker failed: {error!r}",
    "file_in_use": "another run is writing to {path}; let it finish",
    "cannot_lock": "{path} cannot be locked here; start no other run on it until this one ends",
    "cannot_add_text": (
        "cannot add to {path}: it is not UTF-8 text; save it as UTF-8, or name a new file"
    ),
    "cannot_add_lines": (
        "cannot add to {path}: it does not have one game on each line; name a new file"
    ),
    "cannot_add_columns": (
        "cannot add to {path}: its columns, separators or line ends have been changed; name a "
        "new file"
    ),
    # The command line
    "bad_flag": "{name} is not a flag here, or lacks its value; see --help",
    "bad_value": "{name} cannot have that value; see --help",
    "missing_value": "{name} is missing; see --help",
    "bad_usage": "there is no such command, or an argument is left over; see --help",
    "at_line": "line {number}: {cause}",
    "in_game": "game {number}: {cause}",
    "seat_fault": "game {number}, {player}: {cause}",
    "system_error": "{name}: {strerror}",
    "standard_input": "standard input",
    "standard_output": "standard output",
    "no_hands": "{source} holds no hands",
    "no_hand_key": 'the object has no "hand"',
    "hand_or_file": "give either a hand, like 222567m34p33667s1z, or --file",
    "bad_json": "not valid JSON: {error}",
    "html_with_file": "--html saves one hand, so it does not go with --file",
    "bad_group": "group {text} is not SIZE:MIN or SIZE:MIN:MAX, like 12:1",
    "stray_tiles": (
        "{stray} after {flag} {value} is unclear; quote the flag's tiles together, or write "
        "the whole hand first"
    ),
    "output_is_input": "{target} is a log to be read; write to another file",
    "output_is_rules": "{target} holds the house rules to be read; write to another file",
    "output_is_profile": "{target} is the profile to be read; write to another file",
    "same_outputs": "two outputs name the same file",
    "csv_clash": "--csv prints a whole review, without --json; save it with --output FILE",
    "no_files": "there are no files in {paths}",
    "at_with_output": "--at prints its decision; it does not go with --output",
    "no_folder": "there is no folder {parent} to write {name} in",
    "is_folder": "{path} is a folder; name a file to write",
    "would_replace": (
        "{path} holds something else, which would be lost; name another file to write, or add "
        "--force"
    ),
    "no_such_game": "there is no game {number}",
    "one_game": (
        "--at and --html take one game (choose it with --game N), and no file of many to add it to"
    ),
    "needs_extra": (
        'this needs {name}; in the checkout, run: pip install ".[{extra}]" (the extra is '
        "tingpai[{extra}])"
    ),
    "entrant_count": "a table has 3 or 4 players, not {count}",
    "foreign_arena_line": "{path}, line {number}, is not from the arena; name a new file",
    # The page
    "busy": "too many searches at once; try again in a moment",
    "upload_too_large": "that is larger than the limit of {largest:,} bytes",
    "bad_request": "the request is not in the form that the page sends",
    "no_such_route": "there is no such page",
    "foreign_request": "only the local page may ask",
    "many_games": "the page takes at most {most} games; use `tingpai report` for more",
    "no_such_problem": "there is no problem {number}",
    "no_such_answer": "{answer} is not one of this problem's moves",
    "practice_cut": "{tiles} cannot be discarded on turn {turn}",
    "port_busy": "cannot listen on port {port}: {strerror}",
    "server_stopped": "the server was stopped",
}
