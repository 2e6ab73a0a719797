"""What an editor does to rule text, with no Qt. It all works on text that has errors."""
