"""The window, with a folder for each panel. Only this package and `wind.gui` use Qt."""
