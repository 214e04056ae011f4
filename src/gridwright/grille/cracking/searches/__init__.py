"""The searches for a key: `full`, `partial` and `read_through`, and what they share."""
