"""Pictures and explanation pages."""
