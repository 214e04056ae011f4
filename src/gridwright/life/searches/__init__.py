"""Looking for patterns: soups, parents, and objects in a box."""
