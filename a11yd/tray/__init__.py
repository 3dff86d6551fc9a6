"""The tray and the settings window, in Qt."""
