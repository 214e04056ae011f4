"""Finding the grille when its message is known. docs/methods/recovery.md has the outline."""
