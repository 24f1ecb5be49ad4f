"""The daemon as a process. The one place that wires the rest together."""
