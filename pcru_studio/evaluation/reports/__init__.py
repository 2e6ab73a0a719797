"""What the author hands over: a report, a page of slides, and code that uses an export."""
