"""YAML files read into models, with any fault named by file and line."""

from pathlib import Path
from typing import TypeVar

import yaml
from pydantic import TypeAdapter, ValidationError

from tactful.errors import InputError

T = TypeVar("T")
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def load(path: Path, shape: type[T], context: object = None) -> T:
    try:
        text = path.read_text(encoding="utf-8-sig")
        content = yaml.load(text, _Loader)
        return TypeAdapter(shape).validate_python(content or {}, context=context)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.", "Check the path.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text.", "Save it as UTF-8.") from error
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line, problem = mark.line + 1 if mark else 1, getattr(error, "problem", "not YAML")
    except ValidationError as error:
        first = error.errors()[0]
        line = _line(yaml.compose(text, _Loader), first["loc"])
        place = ".".join(map(str, first["loc"])) or "the file"
        problem = f"{place}: {first['msg'].removeprefix('Value error, ')}"
    raise InputError(f"{path}, line {line}: {problem}.", "Correct that line and try again.")


def _line(node: yaml.Node | None, location: tuple[int | str, ...]) -> int:
    line = 0
    for part in location:
        if isinstance(node, yaml.MappingNode):
            key, node = next((p for p in node.value if p[0].value == part), (None, None))
            line = key.start_mark.line if key else line
        elif isinstance(node, yaml.SequenceNode) and isinstance(part, int):
            node = node.value[part]
            line = node.start_mark.line
    return line + 1
