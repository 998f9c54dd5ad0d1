"""The English words of messages about the two models."""

WORDS = {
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
    # The learned value
    "not_weights": "{source} is not a file of weights; `tingpai train` makes one",
    "other_weights": "{source} holds weights of version {version}, which this tingpai cannot use",
    "damaged_weights": "the weights in {source} are damaged",
    "not_a_checkpoint": "{path} is not a checkpoint of `train`; remove it, or name a new file",
    "weights_need_file": "weights cannot go to standard output; name a file",
    # The table model
    "net_points": (
        "Net is the expected change of score by the end of this round. Placings and the "
        "dealer's repeat are not modelled."
    ),
    "ura_without_dora": "No dora was given, so none is counted; a riichi still gets its ura dora.",
    "learned_value": (
        "The figures are learned from self-play, and joined with a search for the discards of a "
        "hand near tenpai."
    ),
    # Advice that was stored by release 2 still says this.
    "far_hands": (
        "A hand far from tenpai is followed a step or two, and then as a typical hand of its "
        "width and value."
    ),
    "advice_needs_melds": "advice needs the whole hand; give the melds too",
    # Placings
    "placings": (
        "Worth is what the payoff makes of the final places. The rest of this round is taken to "
        "be played for points, and the later rounds by equal players."
    ),
    "loss_by_worth": (
        "A loss is in the points that would bring as much worth at the start of a game."
    ),
    "equal_players": (
        "The chances are from the start of the round, for equal players who play as in self-play."
    ),
    "game_is_over": "A score is below zero, so the game is over.",
    "needs_standing": "final places depend on the round and the scores; give {field} too",
    "not_a_position": "{value} is not a Position; give scores and round as keywords",
    "unknown_payoff": (
        "payoff must be points, uma, usual, a name like tenhou-houou-7 or majsoul-jade-master1, "
        "or a number for each place; not {value}"
    ),
    "payoff_needs_table": "a payoff counts only at a real table; drop the objective",
    "payoff_rises": "a payoff must fall from first place to last, which {value} does not",
    "payoff_count": "the payoff has {count} numbers for {players} players",
    # Rollouts
    "rolled_out": (
        "Each action is played to the end of the round by the learned player in every seat, on "
        "hidden hands that fit the reading. Much of the luck of the draws is taken out."
    ),
    "rolled_for_points": (
        "After the action everyone plays for points, and the places follow from how the round ends."
    ),
    "rollout_stopped": "stopped after {done:,} of {trials:,} trials",
    "nothing_to_roll": "there is no choice to play out: give a drawn tile, or a tile on offer",
    "win_needs_drawn": "to play out a complete hand, mark the tile that it drew, as in +5m",
    "unknown_action": "{name} does not name one legal action; they are: {legal}",
    "too_few_hidden": "too few tiles are unseen to make the other hands and the dead wall",
    "no_riichi_hand": "the unseen tiles make no tenpai hand that fits the river of a riichi",
}
