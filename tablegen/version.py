"""The versions of the tool and of the language that it reads."""

VERSION = "0.1.0"
FORMAT = 1
