"""Windows, capture, input and keys: one protocol, and a folder for each platform."""
