"""A grammar's files as one text that stands alone."""

from collections.abc import Mapping

from pcru_studio.engine.syntax.statements import included_name, parse_file


def as_single_file(sources: Mapping[str, str]) -> str:
    """The main text, with each included file after the first line that includes it."""
    main = next(iter(sources))
    waiting = set(sources) - {main}

    def text_of(file: str) -> str:
        lines = sources[file].split("\n")
        for statement in parse_file(file, sources[file]).of_kind("include", "version"):
            line = statement.lines[0]
            if statement.kind == "include" or file != main:
                lines[line.number - 1] = f"# {lines[line.number - 1]}"
            if (name := included_name(file, line.node.children[0].text)) in waiting:
                waiting.remove(name)
                lines[line.number - 1] += "\n" + text_of(name)
        return "\n".join(lines)

    return text_of(main)
