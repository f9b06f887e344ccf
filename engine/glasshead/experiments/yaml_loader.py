"""YAML read as plain text values, with the line that each came from.

Values stay text, so that the word “no” is not taken for false; the design's fields convert them.
"""

import re
from dataclasses import dataclass
from typing import Any, override

import yaml

type KeyPath = tuple[str | int, ...]
_MAX_DEPTH = 8
_PROSE_KEYS = {"instructions", "question", "questions", "wording"}
_LIST_KEYS = {"items", "choices", "scale"}


class YamlLineError(Exception):
    """An error at the 1-based `line` of a YAML text."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


@dataclass(frozen=True)
class YamlDocument:
    """Nested lists, dictionaries and strings, with the line number of each key path."""

    data: Any
    lines: dict[KeyPath, int]

    def create_error(self, key_path: KeyPath, message: str) -> YamlLineError:
        """Return an error with `message` at the line of `key_path`, or of its nearest existing ancestor."""
        while key_path and key_path not in self.lines:
            key_path = key_path[:-1]
        return YamlLineError(self.lines.get(key_path, 1), message)


class _Loader(yaml.BaseLoader):
    _depth = 0

    @override
    def compose_node(self, parent: Any, index: Any) -> Any:
        line = self.peek_event().start_mark.line + 1
        if self.check_event(yaml.AliasEvent):
            raise YamlLineError(line, "Put text that starts with * in quotes.")
        if self._depth > _MAX_DEPTH:
            raise YamlLineError(line, f"This value is nested deeper than the limit of {_MAX_DEPTH} levels.")
        self._depth += 1
        node = super().compose_node(parent, index)
        self._depth -= 1
        return node


def parse_yaml(text: str, *, is_strict: bool = True) -> YamlDocument:
    """Parse `text`, with keys in lower case and with underscores for spaces.

    Raises
    ------
    YamlLineError
        On a syntax error and, with `is_strict`, wherever YAML would discard or split typed text.
    """
    text = text.replace("\N{NO-BREAK SPACE}", " ").expandtabs(2)
    try:
        root = yaml.compose(text, _Loader)
    except yaml.MarkedYAMLError as error:
        raise _explain_syntax_error(error) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise YamlLineError(line, "There is a control character here; delete it.") from None
    if not isinstance(root, yaml.MappingNode):
        raise YamlLineError(1, "A design must be a mapping, with lines like “title: My test”.")
    if is_strict:
        _check_tokens(text)
        _check_node(root, text, frozenset())
    lines: dict[KeyPath, int] = {}
    return YamlDocument(_convert_node(root, (), lines), lines)


def _check_tokens(text: str) -> None:
    for token in yaml.scan(text, yaml.BaseLoader):
        if isinstance(token, yaml.TagToken | yaml.AnchorToken) and token.start_mark:
            raise YamlLineError(
                token.start_mark.line + 1, "Put text that starts with ! or & in straight quotes."
            )


def _check_node(node: yaml.Node, text: str, parent_keys: frozenset[str]) -> None:
    if isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                continue
            if node.flow_style and ":" not in text[key.end_mark.index : value.start_mark.index]:
                raise YamlLineError(
                    key.start_mark.line + 1,
                    f"“{key.value}” has no value. Inside {{ }}, put a space after each colon, "
                    "and straight quotes around a value that has a comma.",
                )
            _check_node(value, text, parent_keys | {key.value.strip().lower()})
    elif isinstance(node, yaml.SequenceNode):
        for child in node.value:
            _check_node(child, text, parent_keys)
    elif isinstance(node, yaml.ScalarNode) and node.style is None and node.end_mark:
        line = node.end_mark.line + 1
        comment_pattern = r" ?#" if parent_keys & _PROSE_KEYS else r" ?#\d"
        if re.compile(comment_pattern).match(text, node.end_mark.index):
            raise YamlLineError(
                line,
                "The text from # on would be discarded as a comment. "
                "Put the value in straight quotes, or two spaces before a comment.",
            )
        if parent_keys & _LIST_KEYS and re.search(r"^[“„«‘][^”“»’]*$|[“„«‘][^”“»’]*,", node.value):
            raise YamlLineError(
                line, 'Curly quotes do not protect a comma. Use straight quotes: ["Well, yes"].'
            )


def _explain_syntax_error(error: yaml.MarkedYAMLError) -> YamlLineError:
    context, description = error.context or "", error.problem or ""
    # An unclosed bracket or quote is detected lines later, so report the line where it opened.
    is_unclosed = any(words in context for words in ("flow sequence", "flow mapping", "quoted", "simple key"))
    mark = error.context_mark if is_unclosed else error.problem_mark
    if "mapping values" in description:
        hint = "Check this line's indentation, and put text that has a colon in straight quotes."
    elif "simple key" in context:
        hint = "This line needs a colon and a space after its name, or a dash before it."
    elif "escape" in description:
        hint = "Use / in a path, or single quotes round text that has a backslash."
    elif is_unclosed:
        hint = "A bracket or quote that opens here is not closed."
    else:
        hint = f"Check this line's indentation and punctuation ({description})."
    return YamlLineError(mark.line + 1 if mark else 1, hint)


def _is_blank(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.value.strip()


def _convert_node(node: yaml.Node, key_path: KeyPath, lines: dict[KeyPath, int]) -> Any:
    lines.setdefault(key_path, node.start_mark.line + 1)
    if isinstance(node, yaml.ScalarNode):
        return node.value
    if isinstance(node, yaml.SequenceNode):
        children = [child for child in node.value if not _is_blank(child)]
        return [_convert_node(child, (*key_path, index), lines) for index, child in enumerate(children)]
    fields = {}
    for key, value in node.value:
        line = key.start_mark.line + 1
        if not isinstance(key, yaml.ScalarNode):
            raise YamlLineError(line, "Put text that has brackets in quotes.")
        name = re.sub(r"[\s-]+", "_", key.value.strip().lower())
        if (*key_path, name) in lines:
            raise YamlLineError(
                line, f"“{key.value}” is given twice; it is also on line {lines[*key_path, name]}."
            )
        lines[*key_path, name] = line
        if not _is_blank(value):
            fields[name] = _convert_node(value, (*key_path, name), lines)
    return fields
