"""The Rules panel: the code editor and the strip of problems under it."""
