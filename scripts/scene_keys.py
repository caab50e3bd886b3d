"""Writes the manual's table of scene keys from the fields' own declarations."""

import json
from pathlib import Path

from frustumlab import Scene
from frustumlab.records.fields import fields_of, kind_of

PAGE = Path(__file__).resolve().parent.parent / "docs" / "scene-keys.md"
INTRODUCTION = """# Scene keys

Every key of a [scene file](scenes.md). `scripts/scene_keys.py` writes this page from the declarations in the code.
"""


def table(title, record):
    lines, default = [f"\n## {title}\n", "| Key | Default | Meaning |", "|---|---|---|"], record()
    for name, field in fields_of(record).items():
        if field.value_type not in ("table", "tables") or field.optional:
            value, spec = getattr(default, name), field.spec
            shown = f"*{spec.unset}*" if value is None else f"`{json.dumps(value)}`"
            choices = (
                f" One of {', '.join(f'`{each}`' for each in field.choices)}." if field.value_type == "choice" else ""
            )
            lines.append(f"| `{name}`{f' ({spec.unit})' if spec.unit else ''} | {shown} | {spec.help}{choices} |")
    return "\n".join(lines) + "\n"


def scene_keys():
    parts = [INTRODUCTION, table("At the top", Scene)]
    for name, field in fields_of(Scene).items():
        if field.value_type not in ("table", "tables"):
            continue
        for record in field.choices:
            header = f"`[[{name}]]`" if field.value_type == "tables" else f"`[{name}]`"
            parts.append(table(header + (f', `kind = "{kind_of(record)}"`' if kind_of(record) else ""), record))
    return "".join(parts)


def write_scene_keys():
    PAGE.write_text(scene_keys(), "utf-8", newline="\n")


if __name__ == "__main__":
    write_scene_keys()
