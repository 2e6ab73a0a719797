"""A grammar's files as one text that stands alone."""

import posixpath
from collections.abc import Mapping

from pcru_studio.engine.syntax.statements import included_name, parse_file


def as_single_file(sources: Mapping[str, str], folder: str = "") -> str:
    """The main text, with each included file after the first line that includes it.

    Tables stay where they are. `folder` leads from the new file's folder to the main file's.
    """
    main = next(iter(sources))
    waiting = set(sources) - {main}

    def text_of(file: str) -> str:
        lines = sources[file].split("\n")
        document = parse_file(file, sources[file])
        for line in document.lines_of("table"):
            target, old = line.node.children[1], lines[line.number - 1]
            path = posixpath.normpath(posixpath.join(folder, included_name(file, target.text)))
            if path != included_name(main, target.text):
                lines[line.number - 1] = f'{old[: target.start]}"{path}"{old[target.end :]}'
        for statement in document.of_kind("include", "version"):
            line = statement.lines[0]
            if statement.kind == "include" or file != main:
                lines[line.number - 1] = f"# {lines[line.number - 1]}"
            if (name := included_name(file, line.node.children[0].text)) in waiting:
                waiting.remove(name)
                lines[line.number - 1] += "\n" + text_of(name)
        return "\n".join(lines)

    return text_of(main)
