"""The `[diagram]` table: which teaching diagram is shown, and all that the diagrams show."""

from typing import Annotated, Literal

from frustumlab.geometry.linalg import Vector3
from frustumlab.records.declarations import FieldSpec
from frustumlab.records.fields import Record

# Each diagram's name as a view, and its title in the window.
DIAGRAMS = {
    "rays": "Similar triangles",
    "pipeline": "Pipeline",
    "depth-curve": "Depth curve",
    "clipping": "Clipping",
}
LAST_DERIVATION_STEP = 7
LAST_STAGE = 5


class Diagram(Record, frozen=True, kw_only=True):
    show: Annotated[
        Literal["none", "rays", "pipeline", "depth-curve", "clipping"],
        FieldSpec("Diagram", "The diagram that the window shows in place of the side view."),
    ] = "none"
    point: Annotated[
        Vector3 | None,
        FieldSpec("Point", "Similar triangles: the point, in eye space.", unset="one inside the frustum"),
    ] = None
    derivation: Annotated[
        int,
        FieldSpec(
            "Derivation",
            "Similar triangles: how far the matrix is built. 0 is the triangles alone; 1, 2 and 3 add the rows for "
            "w, y and x; 4 asks for the depth row; 5 and 6 solve its cells; 7 puts the point through.",
            limits=(0, LAST_DERIVATION_STEP),
        ),
    ] = 0
    object: Annotated[
        int,
        FieldSpec("Object", "Pipeline and clipping: the object that is followed, counted from 0.", limits=(0, 1e6)),
    ] = 0
    vertex: Annotated[
        Vector3 | None,
        FieldSpec("Vertex", "Pipeline: the point that is followed, in object space.", unset="a corner of the mesh"),
    ] = None
    stage: Annotated[
        float,
        FieldSpec(
            "Stage",
            "Pipeline: 0 is object space, 1 the world, 2 eye space, 3 clip space, 4 NDC and 5 the window. A fraction "
            "is on the way.",
            slider=(0, LAST_STAGE),
            limits=(0, LAST_STAGE),
        ),
    ] = 0.0
    yaw: Annotated[
        float, FieldSpec("Yaw", "Pipeline: where it is seen from, about y. 0 is from +z, and 90 from +x.", unit="°")
    ] = 66.0
    pitch: Annotated[
        float, FieldSpec("Pitch", "Pipeline: how far from above it is seen.", unit="°", limits=(-90, 90))
    ] = 18.0
    direction: Annotated[
        Literal["both", "ordinary", "reversed"],
        FieldSpec("Direction", "Depth curve: whether it is drawn for ordinary z, reversed z or both."),
    ] = "both"
    buffer: Annotated[
        Literal["integer", "float"],
        FieldSpec("Buffer", "Depth curve: the kind of number in the toy buffer whose steps are drawn."),
    ] = "integer"
    bits: Annotated[
        int, FieldSpec("Bits", "Depth curve: the toy buffer's size. A real one has too many steps.", limits=(2, 8))
    ] = 4
    distance: Annotated[
        float | None,
        FieldSpec("Distance", "Depth curve: the distance whose numbers are shown.", unset="the target's"),
    ] = None
    logarithmic: Annotated[
        bool, FieldSpec("Logarithmic", "Depth curve: distance grows by equal factors along its axis.")
    ] = False
    triangle: Annotated[
        int | None,
        FieldSpec(
            "Triangle",
            "Clipping: which of the object's triangles, counted from 0.",
            limits=(0, 2e9),
            unset="one that the near plane cuts, or else the nearest",
        ),
    ] = None
    seen_from: Annotated[Literal["side", "top"], FieldSpec("Seen from", "Clipping: where eye space is seen from.")] = (
        "side"
    )
    divide_first: Annotated[
        bool, FieldSpec("Divide first", "Clipping: shows what dividing by w before clipping would draw.")
    ] = False
