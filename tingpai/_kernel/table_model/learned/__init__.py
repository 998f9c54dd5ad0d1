"""The learned value: what a hand is worth after a move, by a small net that self-play has taught.

glance.py looks at the table, features.py describes a hand there, net.py values it, and options.py
weighs each legal move by those. lessons.py plays the rounds that teach the net, and gradients.py
works out what they teach.
"""
