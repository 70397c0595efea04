"""What the pages show of instructions."""
