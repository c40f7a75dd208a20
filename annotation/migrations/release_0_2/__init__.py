"""How release 0.2 worked out a count, frozen, so that an upgrade can store what people saw.

Nothing here imports DEX's live rules, and none of it may follow them.
"""
