"""`frustumlab trace`."""

from argparse import ArgumentParser, Namespace

from frustumlab.cli.flag_values import parse_numbers
from frustumlab.cli.output import print_json
from frustumlab.cli.source import add_source_flags, frame_from_flags
from frustumlab.common.numbers import counted, number_text, vector_text

SUMMARY = "follow a point or a pixel through the pipeline"


def add_flags(parser: ArgumentParser) -> None:
    add_source_flags(parser)
    group = parser.add_mutually_exclusive_group(required=True)
    group.add_argument("--point", type=_parse_point, metavar="X,Y,Z", help="a point in the world")
    group.add_argument("--pixel", type=_parse_pixel, metavar="X,Y", help="a pixel, from the top left")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(arguments: Namespace) -> int:
    if arguments.pixel is None:
        _trace_point(arguments)
    else:
        _trace_pixel(arguments)
    return 0


def _parse_point(text: str) -> tuple[float, ...]:
    return parse_numbers(text, "X,Y,Z", float)


def _parse_pixel(text: str) -> tuple[int, ...]:
    return parse_numbers(text, "X,Y", int)


def _trace_point(arguments: Namespace) -> None:
    from frustumlab.analysis.vertex_trace import trace_vertex

    trace = trace_vertex(frame_from_flags(arguments, with_assets=False).shown_camera, arguments.point)
    if arguments.json:
        clipped_by = [inequality.plane for inequality in trace.inequalities if not inequality.holds]
        print_json({**dict(trace.stages()), "inside": trace.inside, "clipped_by": clipped_by})
        return
    for name, values in trace.stages():
        print(f"{name:<7}{vector_text(values, 7)}")
    print(trace.verdict())


def _trace_pixel(arguments: Namespace) -> None:
    from frustumlab.analysis.pixel_history import pixel_history

    frame = frame_from_flags(arguments)
    history = pixel_history(frame, arguments.pixel)
    if arguments.json:
        keys = ("object", "triangle", "depth", "stored", "distance", "fate")
        fragments = [{key: getattr(hit, key) for key in keys} | {"pass": hit.draw.pass_index} for hit in history.hits]
        print_json({"fragments": fragments, "visible": history.visible.object if history.visible else None})
        return
    x, y = arguments.pixel
    print(f"Pixel {x},{y}: {counted(len(history.hits), 'fragment')}, in draw order.")
    for hit in history.hits:
        name = hit.draw.object.name
        if len(frame.passes) > 1:
            name += f" in {frame.passes[hit.draw.pass_index].title}"
        print(f"  {hit.fate:<12}{name}, {hit.primitive_name}, depth {number_text(hit.depth, 7)}: {hit.why}")
    print(history.summary)
