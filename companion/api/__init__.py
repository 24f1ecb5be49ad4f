"""The ways in for programs and phones: the control socket and the web app."""
