"""A plane on which a kernel steps small patterns by itself, with no `Universe`."""
