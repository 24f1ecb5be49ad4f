"""The web app: the server, and the shell that a game's page sits in."""
