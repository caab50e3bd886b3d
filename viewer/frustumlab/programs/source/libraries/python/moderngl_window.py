"""moderngl-window's WindowConfig: its window, its context, its loop, and programs that it loads from files."""

from typing import Any

from frustumlab.geometry.image_size import Size
from frustumlab.programs.matrix_log import Argument
from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.python.classes import LibraryClass, PythonClass, PythonInstance
from frustumlab.programs.source.libraries.python.containers import Tuple
from frustumlab.programs.source.libraries.python.files import concatenate_paths, open_file
from frustumlab.programs.source.libraries.python.moderngl import Context
from frustumlab.programs.source.libraries.python.moderngl_programs import new_program
from frustumlab.programs.source.libraries.python.objects import items_of, known, lenient_module
from frustumlab.programs.source.values import Builtin, Call, Irrelevant, Namespace, Value

_DEFAULTS = {"window_size": Tuple([1280, 720]), "aspect_ratio": 16 / 9, "resizable": True, "resource_dir": "."}
_DEFAULTS |= {"clear_color": Tuple([0.0] * 4)}


def _setting(of_class: PythonClass, name: str) -> Any:
    location = of_class.find(name)
    return known(location.load()) if location else _DEFAULTS[name]


def _fit(window: Namespace, context: Context, fixed_aspect: Any, call: Call) -> None:
    """With a fixed aspect ratio, the viewport is the largest of that shape in the middle of the window."""
    width, height = call.run.window.size
    shown = width, height
    if fixed_aspect:
        shown = width, int(width / fixed_aspect)
        if shown[1] > height:
            shown = int(height * fixed_aspect), height
    viewport = Tuple([(width - shown[0]) // 2, (height - shown[1]) // 2, *shown])
    context.set_viewport(viewport, call.with_arguments(viewport))
    window.members |= {"width": width, "height": height, "aspect_ratio": fixed_aspect or width / height}
    window.members |= {"size": Tuple([width, height]), "buffer_size": Tuple([width, height]), "viewport": viewport}


def _config_part(instance: PythonInstance, call: Call) -> Value:
    run, of_class = call.run, instance.of_class
    width, height = items_of(_setting(of_class, "window_size"), run)
    run.window.create((width, height), call.where, profile="core", is_resizable=_setting(of_class, "resizable"))
    context = Context(call)
    window = lenient_module("window", {"ctx": context, "fbo": context.screen})

    def resize(size: Size) -> None:
        _fit(window, context, _setting(of_class, "aspect_ratio"), call)

    def load_program(call: Call) -> Any:
        if "vertex_shader" not in call.keywords:
            return Unknown("a program whose shaders are in one file", call.where)
        sources = {}
        for stage, argument in call.keywords.items():
            path = concatenate_paths(_setting(of_class, "resource_dir"), argument.value)
            text = open_file(call.with_arguments(path)).method_read(call.with_arguments())
            sources[stage] = Argument(text, argument.where)
        return new_program(Call(run, call.name, call.where, keywords=sources))

    resize(run.window.size)
    run.window.resize_handlers["viewport"] = resize
    members = {"ctx": context, "wnd": window, "load_program": Builtin(load_program), **_DEFAULTS}
    return Namespace(members | {"load_texture_2d": Irrelevant("a texture")})


def _run_config(call: Call) -> None:
    run, of_class = call.run, call.value(0)
    config = of_class.call(call.with_arguments())

    def call_either(name: str, *arguments: Any) -> None:
        """Version 3 put on_ before the names."""
        config.call_special(f"on_{name}" if of_class.find(f"on_{name}") else name, call.with_arguments(*arguments))

    def draw_frame() -> None:
        context = config.library_part.members["ctx"]
        context.screen.method_use(call)
        if (color := _setting(of_class, "clear_color")) is not None:
            context.screen.method_clear(call.with_arguments(*items_of(color, run)))
        call_either("render", run.options.seconds, 0.0)

    run.window.resize_handlers["config"] = lambda size: call_either("resize", *size)
    run.window.report_size()
    run.window.loop(draw_frame, call.where)


def moderngl_window_module(run: Interpreter) -> Namespace:
    config = LibraryClass("WindowConfig", make_part=_config_part, members={"run": Builtin(_run_config)})
    return Namespace({"WindowConfig": config, "run_window_config": Builtin(_run_config)})
