"""Why one action beats another: facts of the hand and the table, in the terms that players use."""
