"""Blind rating studies, after section 5.2 of Belz and Kow (2009)."""
