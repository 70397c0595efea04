"""Lays out what `compare` finds: as text, Markdown, JSON or a page."""
