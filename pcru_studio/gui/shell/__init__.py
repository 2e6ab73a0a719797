"""What surrounds the panels: commands, menus, file dialogs, settings and the status bar."""
