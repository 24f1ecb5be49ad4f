"""The computer that we run on: its time, threads and files, and the Pi."""
