"""The English words of messages about logs, and the events in them."""

WORDS = {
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
    "bad_json_line": "line {lineno} is not valid JSON, at character {colno}",
    "cut_mid_tag": "the log is cut off inside its last tag; what comes before that is read",
    "json_too_deep": "the JSON is nested too deeply, or has a huge number",
    "no_tile_id": "there is no tile {tile}",
    "no_order_of_play": "no order of play fits the seats' takes and discards",
    "log_call": "{text} is not a call or a discard",
    "take_count": "seat {seat} has {count} takes and {count2} discards",
    "log_tile": "{name} is not a tile",
    "log_number": "{what} is {value}, not a whole number",
    "log_points": "{what} is {value}, not a number for each seat",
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
    "damaged_container": "the {kind} data is damaged or cut short",
    "zstd_window": (
        "the zstd window is larger than the limit of {largest} MB; unpack it first, with "
        "`zstd -d --long=31`"
    ),
    "zip_method": "its zip method cannot be read here; unpack it first",
    "zip_password": "it needs a password; unpack it first",
    "riichi_city": (
        "this is a Riichi City record, which tingpai cannot read yet; convert it to "
        "tenhou.net/6 JSON"
    ),
    "mjx": "this is an mjx state, which tingpai cannot read; give the game as an mjlog or mjai log",
    "only_brackets": "the JSON is little but nested lists or objects, so it is not a game's log",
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
}
