"""The census of random soups. docs/soups.md is the guide."""
