"""Models of a language, which say how likely a text is: by its letters, and by its words."""
