"""A design as one YAML file, with errors that name the line."""

import difflib
from pathlib import Path
from typing import Any, override

import yaml
from pydantic import ValidationError

from glasshead.errors import GlassheadError
from glasshead.experiments.design import (
    VERSION,
    Block,
    Condition,
    Design,
    ExclusionRules,
    QuestionnaireItem,
    ScreenText,
    Stimulus,
)
from glasshead.experiments.validation import (
    find_ignored_settings,
    find_resource_errors,
    find_structure_errors,
)
from glasshead.experiments.yaml_loader import YamlDocument, YamlLineError, parse_yaml
from glasshead.storage.versioned import FileFormat

MAX_MEGABYTES = 2
_SECTION_MODELS: dict[str, Any] = {
    "stimuli": Stimulus,
    "conditions": Condition,
    "blocks": Block,
    "wording": ScreenText,
    "exclude": ExclusionRules,
    "questions": QuestionnaireItem,
}
_REQUIREMENTS = {
    "int_parsing": "a whole number",
    "int_parsing_size": "a shorter number",
    "int_type": "a whole number",
    "float_parsing": "a number",
    "float_type": "a number",
    "finite_number": "a number",
    "bool_parsing": "yes or no",
    "bool_type": "yes or no",
    "string_type": "text (in quotes, if it has a colon or brackets)",
    "tuple_type": "a list, each entry on a line that starts with a dash",
    "model_type": "made of lines like “name: first”",
    "greater_than_equal": "at least {ge:g}",
    "less_than_equal": "at most {le:g}",
    "less_than": "less than {lt}",
    "too_short": "a list of at least {min_length}",
    "too_long": "a list of at most {max_length}",
    "string_too_long": "at most {max_length} characters long",
    "literal_error": "{expected}",
    "enum": "{expected}",
}


class DesignError(GlassheadError):
    """An invalid design, with the 1-based `line` and the `cause`."""

    def __init__(self, source: str, line: int, cause: str) -> None:
        super().__init__(f"{source}, line {line}: {cause}")
        self.line = line
        self.cause = cause


def parse_design(
    text: str, source: str = "The design", *, directory: Path | None = None, is_strict: bool = True
) -> Design:
    """Parse and validate a design.

    Parameters
    ----------
    text
        The YAML text.
    source
        Names the text in error messages.
    directory
        If given, the design's files are resolved against it, and its files, lessons and words are checked.
    is_strict
        Rejects text that YAML would discard and settings that a block would ignore. It is false for the design
        in a participant's log, which must keep the meaning that it had at enrolment.

    Raises
    ------
    DesignError
        On the first error.
    """
    try:
        document = parse_yaml(text, is_strict=is_strict)
        design = _validate_document(document)
        for key_path, message in find_structure_errors(design):
            raise document.create_error(key_path, message)
        for key_path, message in find_ignored_settings(design) if is_strict else ():
            raise document.create_error(key_path, message)
        for key_path, message in find_resource_errors(design, directory) if directory else ():
            raise document.create_error(key_path, message)
    except YamlLineError as error:
        raise DesignError(source, error.line, str(error)) from None
    return design


def _validate_document(document: YamlDocument) -> Design:
    try:
        FileFormat("design", VERSION).check_version(document.data.get("version", VERSION), "The design")
    except GlassheadError as error:
        raise document.create_error(("version",), str(error)) from None
    try:
        return Design.model_validate(document.data)
    except ValidationError as error:
        # A misspelt key also makes the intended key missing, and a bad entry leaves its list too short.
        first = min(error.errors(), key=lambda details: details["type"] in ("missing", "too_short"))
        raise document.create_error(first["loc"], _explain_validation_error(first)) from None


def _explain_validation_error(details: Any) -> str:
    key_path, kind, context = details["loc"], details["type"], details.get("ctx", {})
    name = next(step for step in reversed(key_path) if isinstance(step, str)).replace("_", " ")
    if kind == "value_error":
        return str(context["error"])
    if kind == "missing":
        return f"A line “{name}:” is needed here."
    if kind == "extra_forbidden":
        sections = [key for key in key_path[:-1] if isinstance(key, str)]
        model = _SECTION_MODELS[sections[-1]] if sections else Design
        allowed_keys = [str(field.alias).replace("_", " ") for field in model.model_fields.values()]
        if similar_keys := difflib.get_close_matches(name[:100], allowed_keys, n=1, cutoff=0.7):
            return f"“{name}” is not known here; did you mean “{similar_keys[0]}”?"
        return f"“{name}” is not known here; the allowed keys are {', '.join(allowed_keys)}."
    if kind not in _REQUIREMENTS:
        return f"“{name}”: {details['msg']}."
    input_value = details["input"]
    value_text = f", not “{input_value}”" if isinstance(input_value, str) and len(input_value) < 40 else ""
    return f"“{name}” must be {_REQUIREMENTS[kind].format(**context).replace(chr(39), '')}{value_text}."


class _Dumper(yaml.SafeDumper):
    """Writes every value as plain text, which is how it is read."""

    yaml_implicit_resolvers = {}  # noqa: RUF012

    @override
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    @override
    def ignore_aliases(self, data: object) -> bool:
        return True


def _represent_scalar(dumper: _Dumper, value: object) -> yaml.Node:
    text = ("yes" if value else "no") if isinstance(value, bool) else str(value)
    text = text.removesuffix(".0") if isinstance(value, float) else text
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


def _represent_sequence(dumper: _Dumper, entries: list[Any]) -> yaml.Node:
    is_flat = all(isinstance(entry, str) for entry in entries)
    return dumper.represent_sequence("tag:yaml.org,2002:seq", entries, flow_style=is_flat)


def _represent_mapping(dumper: _Dumper, fields: dict[str, Any]) -> yaml.Node:
    spaced = [(name.replace("_", " "), value) for name, value in fields.items()]
    return dumper.represent_mapping("tag:yaml.org,2002:map", spaced)


for _kind in (str, int, float, bool):
    _Dumper.add_representer(_kind, _represent_scalar)
_Dumper.add_representer(list, _represent_sequence)
_Dumper.add_representer(dict, _represent_mapping)


def serialize_design(fields: dict[str, Any]) -> str:
    """Return the YAML text for `fields`, in the form that `get_design_fields` returns."""
    sections = [
        yaml.dump({name: value}, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=100)
        for name, value in fields.items()
    ]
    return "".join(("\n" if section.count("\n") > 1 else "") + section for section in sections)


def get_design_fields(design: Design) -> dict[str, Any]:
    """Return the non-default values of `design` by stored key, as plain lists and dictionaries."""
    return {"version": VERSION} | design.model_dump(mode="json", exclude_defaults=True)
