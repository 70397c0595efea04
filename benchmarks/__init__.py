"""Times tablegen and its output against their peers. docs/performance.md gives the method."""
