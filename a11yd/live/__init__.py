"""A window that is on the screen now: snapshots and the checked click, for the daemon, the audit and the API."""
