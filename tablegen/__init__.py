"""Searchable instruction tables for Python and C, generated from readable YAML."""
