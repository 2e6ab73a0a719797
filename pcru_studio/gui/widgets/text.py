"""Preparing users' text for Qt, which counts in UTF-16 and may take text for markup."""

import html


def to_utf16(text: str, index: int) -> int:
    """Qt's position for the code point at `index`."""
    head = text[:index]
    return len(head) if head.isascii() else len(head.encode("utf-16-le", "surrogatepass")) // 2


def from_utf16(text: str, position: int) -> int:
    """The index of the code point at Qt's `position`."""
    for index, character in enumerate(text):
        position -= 2 if ord(character) > 0xFFFF else 1
        if position < 0:
            return index
    return len(text)


def tooltip(text: str) -> str:
    """A tooltip that shows `text` as it is. Qt has no plain-text switch for tooltips."""
    wrapping = "pre-wrap" if len(text) > 70 else "pre"
    shown = html.escape(text[:2000])
    return f'<qt><p style="white-space:{wrapping}">{shown}</p></qt>' if text else ""


def clipped(text: str, longest: int) -> str:
    return f"{text[:longest]}…" if len(text) > longest else text


def caption(text: str) -> str:
    """The text for a menu item or a button, where `&` would mark a shortcut."""
    return text.replace("&", "&&")
