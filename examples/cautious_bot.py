"""A bot that takes the best move among those that are safe enough. Seat it with:

tingpai arena "mjai:python examples/cautious_bot.py" learned learned learned --games 4
"""

import json
import sys

import tingpai

MOST_DANGER = 0.05


def choose(prompt):
    actions = prompt.advice.actions  # best first
    safe = [action for action in actions if action.danger <= MOST_DANGER]
    return safe[0] if safe else min(actions, key=lambda action: action.danger)


bot = tingpai.Bot(choose=choose, meta=True)
for line in sys.stdin:
    print(json.dumps(bot.react(line)), flush=True)
