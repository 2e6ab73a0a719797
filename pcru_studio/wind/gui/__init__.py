"""The window's commands and dialog for raw weather files."""
