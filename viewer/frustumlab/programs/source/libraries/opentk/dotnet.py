"""The part of .NET that a fragment needs: arithmetic, colours, text files and the console."""

import math
from typing import Any

from PIL import ImageColor

from frustumlab.programs.source.arithmetic import float_function
from frustumlab.programs.source.libraries.jvm.files import read_text
from frustumlab.programs.source.libraries.jvm.lang import math_class
from frustumlab.programs.source.libraries.jvm.objects import FIRST_ARGUMENT, LibraryClass, irrelevant
from frustumlab.programs.source.libraries.opentk.structs import Vector
from frustumlab.programs.source.values import Builtin, Value, pure

_AS_IN_JAVA = "Sin Cos Tan Asin Acos Atan Atan2 Sqrt Exp Pow Floor Abs Min Max Clamp"


def _named_colour(name: str) -> Any:
    """.NET's names are those of CSS."""
    if name.lower() not in ImageColor.colormap:
        return None
    return Vector.of("Vector4", [*(channel / 255 for channel in ImageColor.getrgb(name)), 1])


def _colour(*channels: float) -> Vector:
    highest = 255 if all(isinstance(channel, int) for channel in channels) else 1
    return Vector.of("Vector4", [channel / highest for channel in (*channels, highest)[:4]])


def dotnet_classes() -> dict[str, Value]:
    java_functions = math_class().functions
    functions = {name: java_functions[name.lower()] for name in _AS_IN_JAVA.split()}
    maths = LibraryClass(functions | {"Ceiling": float_function("ceil")}, {"PI": math.pi, "Tau": math.tau})
    colours = LibraryClass(constructor=pure(_colour).call, find_other=_named_colour)
    return irrelevant("Console Debug Trace") | {
        "Math": maths,
        "MathF": maths,
        "Color": colours,
        "Color4": colours,
        "IntPtr": LibraryClass({}, {"Zero": 0}, FIRST_ARGUMENT.call),
        "File": LibraryClass({"ReadAllText": Builtin(lambda call: read_text(call.value(0), call))}),
    }
