"""Belief propagation with reinforcement, which can find a grille but never rule one out.

The method follows Braunstein and Zecchina, "Learning by message passing in networks of discrete
synapses" (2006).
"""

LANES = 4
"""How many searches share one vector of floats."""
