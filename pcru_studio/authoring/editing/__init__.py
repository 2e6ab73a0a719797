"""What an editor does to rule text, with no Qt. All but formatting works on text with errors."""
