"""Where a Java program starts: at main, at an Activity, a view or a Renderer, or else as a fragment."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from frustumlab.programs.source.fragments import follow_fragment
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.languages.java.classes import JavaClass, JavaObject, declare_methods, where_of
from frustumlab.programs.source.languages.java.declarations import Unit
from frustumlab.programs.source.libraries.android.surface import CONTEXT, DEFAULT_DEPTH_BITS, Surface
from frustumlab.programs.source.libraries.jvm.objects import JavaArray, call_method
from frustumlab.programs.source.memory import Place
from frustumlab.programs.source.nodes.functions import Function, Parameter, type_of
from frustumlab.programs.source.values import Call, Irrelevant

_RENDERER_METHODS = ("onSurfaceCreated", "onSurfaceChanged", "onDrawFrame")
_NO_ENTRIES = re.compile(r"toString|equals|hashCode|on(Pause|Resume|Stop|Sensor\w*|Accuracy\w*)|close|delete|free")
_SIZES = re.compile(r".*(width|height|aspect|ratio)", re.IGNORECASE)
_SHORTEST_ENTRY = 8  # nodes; a method with fewer only sets a field


def follow_units(units: Sequence[Unit], classes: Sequence[JavaClass], surface: Surface, run: Interpreter) -> None:
    """`classes` are those of the units that are in no other."""
    methods = declare_methods([method for unit in units for method in unit.methods], run.globals)
    all_classes = list(_with_nested(classes))
    mains = [method for method in methods if method.definition.name == "main"]
    mains += [method for java_class in all_classes for method in java_class.methods if method.definition.name == "main"]
    renderers = _concrete(all_classes, *_RENDERER_METHODS)
    if not mains and not renderers and any(b"GLES" in file.data for file in run.files.named):
        is_resizable = any(b"onSurfaceChanged" in file.data for file in run.files.named)
        where = run.files.main.where(0, 0)
        profile = surface.profile()
        run.window.create(None, where, depth_bits=DEFAULT_DEPTH_BITS, profile=profile, is_resizable=is_resizable)
    for unit in units:
        for statement in unit.statements:
            statement.execute(run, run.globals)
    if mains:
        _call_main(mains[0], all_classes, run)
        return
    _start_android(all_classes, surface, run)
    if surface.renderer is None and renderers:
        surface.renderer, surface.where = _new_object(renderers[0], run), where_of(renderers[0])
    if surface.renderer is not None:
        surface.show(surface.renderer, surface.where)
    constructed = {name for unit in units for name in unit.constructed_names}
    for java_class in classes:
        methods += entries_of(java_class, constructed, run)
    follow_fragment([method for method in methods if _may_be_entry(method)], run)


def _with_nested(classes: Sequence[JavaClass]) -> Iterator[JavaClass]:
    for java_class in classes:
        yield java_class
        yield from _with_nested(java_class.classes)


def _concrete(classes: Sequence[JavaClass], *method_names: str) -> list[JavaClass]:
    """Those that have these methods, and that no other extends."""
    extended = {name for java_class in classes for name in java_class.definition.base_names}
    return [
        java_class
        for java_class in classes
        if not java_class.definition.is_abstract
        and java_class.definition.name not in extended
        and all(java_class.methods_named(name) for name in method_names)
    ]


def _call_main(main: Function, classes: Sequence[JavaClass], run: Interpreter) -> None:
    for java_class in classes:
        if main in java_class.methods:
            java_class.initialise()
    run.call(main, Call(run, "main", main.definition.where, [JavaArray()]))


def _start_android(classes: Sequence[JavaClass], surface: Surface, run: Interpreter) -> None:
    for java_class in _concrete(classes, "onCreate")[:1]:
        activity = _new_object(java_class, run)
        call_method(activity, "onCreate", where_of(java_class), run, None)
        if java_class.methods_named("onResume"):
            call_method(activity, "onResume", where_of(java_class), run)
    for java_class in _concrete(classes):
        if surface.renderer is None and "GLSurfaceView" in java_class.definition.base_names:
            _new_object(java_class, run)


def _new_object(java_class: JavaClass, run: Interpreter) -> Any:
    """Made by its constructor with the fewest parameters."""
    constructors = java_class.definition.constructors
    parameters = min((constructor.parameters for constructor in constructors), key=len, default=[])
    arguments = [_argument(parameter, run) for parameter in parameters if not parameter.default]
    return run.call(java_class, Call(run, java_class.definition.name, where_of(java_class), arguments), is_new=True)


def _argument(parameter: Parameter, run: Interpreter) -> Any:
    type_name = type_of(parameter.type, run, run.globals).name
    if type_name.endswith(("Context", "Activity")):
        return CONTEXT
    if type_name in ("Resources", "AssetManager"):
        getter = "getResources" if type_name == "Resources" else "getAssets"
        return call_method(CONTEXT, getter, parameter.where, run)
    if type_name.endswith("View") or type_name in ("AttributeSet", "Handler"):
        return Irrelevant(parameter.name)
    if parameter.name in ("width", "height") and parameter.name not in run.options.lets:
        return run.window.size[0 if parameter.name == "width" else 1]
    return run.undeclared(parameter.name, parameter.where).load()


def entries_of(java_class: JavaClass, constructed: set[str], run: Interpreter) -> list[Function]:
    """Its static methods; and, if the fragment makes no object of it, the other methods of a new one."""
    java_class.initialise()
    statics: list[Function] = [method for method in java_class.methods if method.is_static]
    definition = java_class.definition
    if definition.name in constructed or (len(statics) == len(definition.methods) and statics):
        return statics
    this = _new_object(java_class, run)
    if not isinstance(this, JavaObject):
        return statics
    for name, location in this.fields.items():
        is_unset = isinstance(location, Place) and not location.block.wheres
        if is_unset and (location.load() is None or _SIZES.fullmatch(name)):  # the rest of the program sets it
            location.store(run.undeclared(name, definition.where).load(), where_of(java_class))
    return [method.bound_to(this) for method in java_class.methods]


def _may_be_entry(method: Function) -> bool:
    definition = method.definition
    is_setter = definition.name.startswith("set") and len(list(definition.body.walk())) < _SHORTEST_ENTRY
    return not is_setter and not _NO_ENTRIES.fullmatch(definition.name)
