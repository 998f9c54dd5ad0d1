"""The English words of every error and assumption, by code. Arguments are `str.format` fields."""

ENGLISH = {
    # Drawing odds
    "fixed_k": "K is held fixed: nothing drawn changes what counts as a hit.",
    "give_outs": "give --outs instead of a table",
    "smaller_opening": "ask for fewer draws or a smaller opening",
    "smaller_groups": "use fewer draws or smaller groups",
    "fewer_attempts": "use fewer attempts",
    "min_above_max": "min is {min}, which is more than max, {max}",
    "min_unreachable": "min is {min}, but draws gives at most {seen} hits",
    "give_draws": "give --draws, or ask --until",
    "until_needs_outs": "--until needs --outs",
    "flags_clash": "--{value} cannot be combined with --{used}",
    "two_last_draws": "with --until, --draws and --max both name the last draw; give one",
    "many_shuffles": "simulate can be at most {most_items:,} here",
    "pool_too_large": "pool is larger than the limit of {most_pool:,}",
    "count_too_large": "that is too large to count exactly; {advice}",
    "draw_list": "draws must be 1 to 100 numbers, not {count}",
    "unwanted_alone": "unwanted items need an opening hand; give opening too",
    "opening_too_large": "opening leaves {rest} items, too few to replace the unwanted ones",
    "until_unreachable": "until is {hit}, but outs is {outs}: that hit never comes",
    "groups_too_large": "the groups hold {total} items, more than the pool of {pool}",
    "joint_too_large": "a joint table has at most {most_splits:,} splits and 100 groups",
    "not_a_chance": "a chance is from 0 to 1, not {chance}",
    # Events at a table
    "calls_kan": "calls a kan",
    "declares": "declares riichi",
    "discards": "discards",
    "extracts": "extracts a north",
    "hidden_draw": "seat {seat} draws a hidden tile into a visible hand",
    "tile_too_many": "there is one {tile} more than the game has",
    "bad_deal": "a round has {players} hands, and the dealer is seat {dealer}",
    "bad_hand_sizes": "the hands are dealt {sizes} tiles",
    "bad_counters": "the round's wind or honba is impossible",
    "late_deal": "seat {seat} is dealt a hand in mid-round",
    "bad_hand_size": "seat {seat} is dealt {size} tiles",
    "stray_indicator": "a dora indicator is turned without a kan",
    "out_of_turn": "seat {seat} {move} out of turn",
    "empty_wall": "seat {seat} draws from an empty wall",
    "cannot_declare": "seat {seat} cannot declare riichi",
    "not_on_offer": "seat {seat} calls a {tile} that is not on offer",
    "cannot_call": "seat {seat} cannot call {meld}",
    "fifth_kan": "there is a fifth kan",
    "cannot_kan": "seat {seat} cannot make a kan of {tile}",
    "no_pon": "seat {seat} has no pon of {tile} to add to",
    "north_with_four": "a north is extracted with four players",
    "no_round": "there is play while no round is in progress",
    "no_seat": "there is no seat {seat}",
    "not_held": "seat {seat} plays a {tile} that it does not hold",
    "draws": "draws",
    "no_round_yet": "no round has begun",
    "hidden_hand": "the hand of seat {index} is hidden",
    "second_red_in_log": "there is a second {tile}: four red fives is a rule that tingpai lacks",
    # Hands, positions and arguments
    "not_in_range": "{field} must be a whole number from {least:,} to {most:,}, not {value}",
    "not_a_switch": "{field} must be true or false, not {value}",
    "not_a_choice": "{field} must be {others} or {last}, not {value}",
    "fifth_copy": "there is a fifth {tile} in {where}; a set has 4",
    "in_hand": "the hand",
    "second_red": "there is a second red {tile} in {where}; a set has 1",
    "not_a_wind": "{field} must be E, S, W, N or 1z-4z, not {value}",
    "not_an_order": "order must be a letter for each discard (m, r, a or l), not {value}",
    "dora_clash": (
        "dora {dora} has the indicators {derived}, but dora_indicators is {shown}; give one of "
        "the two"
    ),
    "many_indicators": "there are {count} dora indicators; the most is 5",
    "not_in_sanma": "there is no {tile} with three players: 2m-8m are left out",
    "red_fives_off": "{tile} is a red five, but red_fives is off",
    "not_scores": (
        "scores must be a number for each player, like 25000,24000,26000,25000, not {value}"
    ),
    "unknown_keyword": "unknown keyword {name}; a position has {known}",
    "opponent": "the {field} opponent: {cause}",
    "long_river": "a river has at most {longest_river} tiles, and {tile} is one more",
    "fifth_meld": "{meld} is a fifth meld",
    "second_riichi": "{tile} is a second riichi tile",
    "open_riichi_tile": "riichi on {tile} cannot go with the open meld {meld}",
    "in_view_and_wall": "the hand, the tiles in view and the wall together",
    "no_across": "nobody sits across with three players; use left and right",
    "no_north_seat": "there is no North seat with three players",
    "norths_with_four": "norths are extracted only with three players; add players=3",
    "score_count": "there are {count} scores for {players} players",
    "order_misfit": "order must have one letter for each tile of each river",
    "draws_past_pool": "draws is {draws}, but the pool has {size} tiles",
    "chi_with_three": "there is no chi with three players",
    "offer_unseen": "on_offer is {on_offer}, which no river or visible tile shows",
    "open_riichi": "a hand with an open meld cannot be in riichi",
    "noten_riichi": "a hand in riichi must be tenpai",
    "all_forbidden": "no legal discard is left by forbidden",
    "in_view": "the hand and the tiles in view together",
    "opponent_north": "[4z] is an extracted north, which needs three players",
    "riichi_discard": "no legal discard keeps the hand in riichi tenpai",
    "opponent_chi": "{meld} is a chi, and there is none with three players",
    "opponent_fifth_kan": "{meld} is a fifth kan",
    "not_a_hand": "a hand is text, a Hand or 34 counts, not {value}",
    "not_34_counts": "a hand needs 34 counts, not {count}; for 136-tile ids use tingpai.interop",
    "not_one_meld": "{text} is not one meld; write 345p or (1111z)",
    "not_a_meld": "{meld} is not a meld: a run, a triplet or a kan",
    "not_concealed_kan": "{meld} is not a concealed kan; write an open meld like [345p]",
    "meld_type": "a meld is text like '345p' or '(1111z)', not {item}",
    "empty_hand": "the hand has no tiles; write it like 123m456p789s1122z",
    "hand_size": "the hand has {size} tiles; it needs 13 or 14, less 3 for each meld",
    "meld_count": (
        "{size} concealed tiles go with {value} melds, not {count}; leave the melds' tiles out "
        "of the hand"
    ),
    "not_drawn_yet": "a hand of {size} tiles has not drawn yet, but {drawn} is marked",
    "not_a_tile": "{name} is not a tile; write it like 3m, 0p or 7z",
    "id_twice": "a tile id occurs twice; for 34 counts use from_34",
    "north_as_meld": "an extracted north is not a meld; count it with norths=",
    "nothing_to_fit": (
        "the logs have no examples from which to fit {section}; these players may never call "
        "or declare riichi"
    ),
    "too_few_games": (
        "the logs have {rounds} usable rounds, and a profile needs at least {fewest_rounds}, "
        "from several games: about 40 full ones"
    ),
    "enough_games": "only the first {most_games:,} games are used",
    "mixed_players": "the logs have games of three players and of four; choose with --players",
    "hands_hidden": "a profile needs logs that show every hand",
    # Logs
    "in_round": "in round {name}: {cause}",
    "no_rounds": "the log holds no round",
    "after_round": "after round {name}: {cause}",
    "the_soul_record": "the Mahjong Soul record",
    "the_record": "record {number}",
    "not_an_event": 'an mjai event is an object with a "type", not {event}',
    "the_event": "the event {kind}",
    "the_tag": "the tag {tag}",
    "the_game": "the game",
    "the_round": "round {count} of the log",
    "the_table": "the table",
    "the_json": "the JSON",
    "which_seat": "the host did not say which seat this is; give the seat",
    "at": "{where}: {cause}",
    "missing_key": "{where}: {key} is missing",
    "malformed": (
        "{where} is malformed: a part of it is missing, or is not what its format has there"
    ),
    "line_too_long": "the line is longer than {longest:,} characters",
    "not_text": "the text is not UTF-8, UTF-16 or Shift-JIS; save it as UTF-8",
    "only_a_link": (
        "this is a link to a replay, and tingpai never downloads. Save the game first: on "
        "Tenhou as an mjlog file, or from tenhou.net/6 as JSON; on Mahjong Soul with a log "
        "exporter"
    ),
    "not_a_log": "this is not a Tenhou mjlog, tenhou.net/6, mjai or Mahjong Soul JSON log",
    "log_too_large": "the log is larger than {largest} MB; give one game to a file",
    "not_a_path": "give a log's path, not a {name}",
    "cannot_read": "cannot read {name}: {strerror}",
    "bad_json_line": "line {lineno} is not valid JSON: {msg}",
    "json_too_deep": "the JSON is nested too deeply, or has a huge number",
    "no_tile_id": "there is no tile {tile}",
    "no_order_of_play": "no order of play fits the seats' takes and discards",
    "log_call": "{text} is not a call or a discard",
    "take_count": "seat {seat} has {count} takes and {count2} discards",
    "log_tile": "{name} is not a tile",
    "log_number": "{what} is {value}, not a whole number",
    "a_picture": "a picture",
    "a_video": "a picture or a video",
    "a_pdf": "a PDF",
    "other_archive": "a 7z or RAR archive, to be unpacked first",
    "packed": "an archive or an Office document",
    "not_a_text_file": "this is {kind}, and holds no text that tingpai can read",
    "other_database": "this database is not from houou-logs or phoenix-logs",
    "unpacks_too_large": (
        "the file unpacks to more than {unpacked_allowance} MB and {unpacked_ratio} times its "
        "own size; unpack it first"
    ),
    "inner_too_large": (
        "a zip or database inside another file is at most {largest_inner} MB; take it out first"
    ),
    "many_members": "the file has more than {most_members:,} members",
    "nested_too_deep": "archives are nested more than {deepest} deep",
    "unpack_memory": "the {kind} data needs more memory than there is",
    "damaged_container": "the {kind} data is damaged: {error}",
    "zip_method": "its zip method cannot be read here; unpack it first",
    "zip_password": "it needs a password; unpack it first",
    "riichi_city": (
        "this is a Riichi City record, which tingpai cannot read yet; convert it to "
        "tenhou.net/6 JSON"
    ),
    "only_a_review": "this is a review, without the game itself; give the game's log",
    "soul_binary": (
        "this is Mahjong Soul's binary record; save the game as JSON with a log exporter"
    ),
    "web_page": "this is a web page, not a game's log",
    "cut_mid_line": "line {lineno} is cut short; the log is read up to there",
    "empty_archive": "there is no log in it",
    "many_bad": "{most_bad_in_a_row:,} members in a row are not logs; the rest is left unread",
    "local_yaku": "local yaku",
    "dora_frenzy": "three dora indicators",
    "open_deal": "hands dealt face up",
    "clear_tiles": "transparent tiles",
    "dragon_eye": "the dragon's eye multiplier",
    "tile_exchange": "an exchange of three tiles",
    "bloody_battle": "play on after a win",
    "sichuan": "Sichuan mahjong",
    "rule_lacking": "the game was played with {rule}, a rule that tingpai lacks",
    "four_reds": "four red fives",
    "han_minimum": "a minimum of several han",
    # Long runs
    "needs_dask": '--scheduler needs Dask; in the checkout, run: pip install ".[dask]"',
    "no_scheduler": "cannot reach the scheduler at {address}: {error}",
    "scheduler_lost": "the scheduler at {address} was lost; finished games are kept",
    "worker_killed": "a worker was killed, perhaps for want of memory",
    "worker_failed": "its worker failed: {error!r}",
    "file_in_use": "another run is writing to {path}; let it finish",
    # Notation
    "write_tiles": "write tiles like 123m456p789s1122z",
    "notation": "{field} {text}, character {place}: {cause}; {advice}",
    "unknown_character": "unknown character {sign!r}",
    "river_mark": "{sign!r} has a meaning only in a river",
    "list_alone": "list the tiles alone",
    "hand_mark": "{sign!r} has a meaning only in the hand",
    "suit_alone": "the suit {sign!r} has no digits",
    "red_not_five": "only a five can be red",
    "write_red": "write 赤5p or 0p",
    "drawn_mark": "'+' marks exactly one drawn tile",
    "put_last": "put it last, like 1122z+3z",
    "open_bracket": "{bracket!r} is not closed",
    "write_meld": "write [345p] or (1111z)",
    "digits_alone": "the digits {digits} have no suit",
    "unclear_red": "this r could mark the five before it or the one after",
    "write_zero": "write 0 for red",
    "no_such_tile": "there is no {name}",
    "honour_range": "honours are 1z-7z",
    "mark_called": "mark a called tile like 19m7z-",
    "mark_after": "put a mark after its tile, like 2p_5s*",
    "mark_alone": "no tile before {sign!r}",
    "not_tiles": "{name} must be tiles as text, like '19m7z', not {value}",
    "text_too_long": "{name} is {count:,} characters long; the most is {longest:,}",
    "not_one_tile": "{name} must be one tile, like 3m or 7z, not {value}",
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
    # The arena
    "player_illegal": "its move {answer} is not legal",
    "unknown_player": (
        "{entrant} is not a player; name one of {ours}, or give a program as mjai:COMMAND"
    ),
    "player_stopped": "it stopped",
    "cannot_start": "cannot start {command}: {error}",
    "player_stalled": "it gave no answer within {patience:g} s",
    "player_garbled": "its answer {line} is not JSON",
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
    # The self-draw model
    "strategy_named": "the strategy {strategy}",
    "ask_deep": "the strategy auto with effort deep",
    "this_or": "{instead}, or {deep}",
    "search_limit": (
        "{asked} over {draws} draws is past the search limit for this {shanten}-shanten hand; "
        "ask for {advice}"
    ),
    "only_this_call": "Only this call is weighed: later calls are not modelled.",
    "pool_unseen": "The pool is every unseen tile, opponents' hands and the dead wall included.",
    "pool_wall": "The pool is the stated wall.",
    "direct_play": "Direct play keeps every effective tile and throws back the rest.",
    "optimal_play": "Optimal play may make any discard after any draw.",
    "detour_play": (
        "Detour figures are estimates, usually within 0.1 point of what this play achieves."
    ),
    "counts_only": "No search fits this effort: only counts and baselines are given.",
    "played_out": (
        "The draws use much of the pool, so each figure is that of {trials:,} play-outs, "
        "within {error:.1f} points (95%), or the exact one of direct play if that is higher."
    ),
    "detour_rough": (
        "Detour figures are estimates, good to about a point: the draws use much of the pool."
    ),
    "own_draws": "Own draws only: no ron, no later calls, and no opponent ends the round.",
    "each_maximised": (
        "Each figure is maximised on its own. K/N and fixed-K are baselines, not win chances."
    ),
    "no_retreats": "Going back a shanten is not searched; a deeper search may find much more.",
    "narrow_retreats": (
        "A far hand gets no detour, and only a narrow search after going back a shanten; a "
        "deeper search may find much more."
    ),
    "lean": "To save time, points had a smaller search than the chances.",
    "narrow": "To save time, only the widest discard is followed after each draw.",
    "shape_only": ("Shape only: the missing tiles count as finished sets, with no yaku or points."),
    "frozen_hand": "The hand is in riichi: it is frozen, and ippatsu is not counted.",
    "receipts": (
        "Points are the winner's receipts, without sticks, honba, first-turn and last-tile "
        "yaku or tenpai payments."
    ),
    "kan_draw": "A kan adds its replacement draw; rinshan and the new dora are not counted.",
    "both": "{first} and {second}",
    "smaller_search": "To save time, {melds} had a smaller search, and may read low.",
    "open_hand": "The hand is open: a completion without a yaku is a miss.",
    "no_indicator": "No indicator was given, so dora and ura dora were not counted.",
    "ura_expected": "Ura dora are an expectation over the unseen tiles.",
    "detours_clash": "detours goes with the strategy detour, not with {strategy}",
    "score_off": "the objective is score, but score is off; drop one of the two",
    "not_counts_array": "{name} must be an (n, 34) array of integers, not {shape} of {dtype}",
    "row_count": "{name}, row {row}: the count of {tile} is {array}",
    "row_no_discard": "row {row}: a hand of {sum} tiles has no discard to make",
    "ragged_array": "{name} must be an (n, 34) array; its rows differ in length",
    "visible_rows": "visible has {count} rows for {count2} hands",
    "row_too_many": "row {row}: more {tile} are held and visible than exist",
    "in_row": "row {row}: {cause}",
    "cannot_call_now": "a hand of {count} tiles has to discard, and cannot call",
    "illegal_discard": "{tile} is not a legal discard of this hand; choose from {legal}",
    "waiting_to_draw": "the hand is waiting to draw, so it cannot discard {tile}",
    "short_hand_points": "a short hand has no points; give its melds, or rank by win",
    "no_search_fits": "no search of this hand fits the effort; raise the effort",
    "retreat_uncovered": (
        "discarding {discard} goes back a shanten, which this search does not cover; ask for "
        "detours=1"
    ),
    # The table model
    "net_points": (
        "Net is the expected change of score by the end of this round. Placings and the "
        "dealer's repeat are not modelled."
    ),
    "ura_without_dora": "No dora was given, so none is counted; a riichi still gets its ura dora.",
    "far_hands": (
        "A hand far from tenpai is followed a step or two, and then as a typical hand of its "
        "width and value."
    ),
    "advice_needs_melds": "advice needs the whole hand; give the melds too",
}
