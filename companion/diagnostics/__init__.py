"""The doctor and the selftest. They run each device's checks, and check the machine itself."""
