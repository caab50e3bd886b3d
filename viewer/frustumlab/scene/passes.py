"""A scene's passes: what changes from one run of draws to the next."""

from typing import Annotated, Literal

from frustumlab.camera.poses import AnyPose
from frustumlab.camera.projections import AnyProjection
from frustumlab.geometry.image_size import WHOLE_IMAGE, FractionBox
from frustumlab.records.declarations import FieldSpec
from frustumlab.records.fields import Record
from frustumlab.scene.settings import Style
from frustumlab.scene.state import PassState

# The tables that a pass takes from the scene, unless it has its own.
PASS_TABLES = ("projection", "camera", "state", "style")
_INHERITED = "the scene's"


class Pass(Record, frozen=True, kw_only=True):
    name: Annotated[str, FieldSpec("Name", "What findings and the window call it; its number if left out.")] = ""
    viewport: Annotated[
        FractionBox,
        FieldSpec(
            "Viewport",
            "Where it draws: left, top, width and height, as fractions of the image from its top left.",
            "glViewport(x, y, width, height)",
            limits=(-1000, 1000),
            value_type="rectangle",
        ),
    ] = WHOLE_IMAGE
    clear: Annotated[
        Literal["none", "depth", "color", "both"],
        FieldSpec(
            "Clear",
            "What is cleared before it draws. The image starts with both cleared.",
            "glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)",
        ),
    ] = "none"
    scissor: Annotated[
        bool,
        FieldSpec(
            "Clear the viewport only",
            "Keeps the clear within the viewport. Without it, the whole image is cleared.",
            "glEnable(GL_SCISSOR_TEST)",
        ),
    ] = True
    background: Annotated[
        str | None,
        FieldSpec(
            "Background", "The colour that it clears to.", "glClearColor", unset="the image's", value_type="color"
        ),
    ] = None
    projection: Annotated[
        AnyProjection | None, FieldSpec("Projection", "A projection of its own, as `[projection]`.", unset=_INHERITED)
    ] = None
    camera: Annotated[AnyPose | None, FieldSpec("Camera", "A camera of its own, as `[camera]`.", unset=_INHERITED)] = (
        None
    )
    state: Annotated[
        PassState | None,
        FieldSpec(
            "State", "Depth and culling of its own, as `[state]` without `api` and `depth_bits`.", unset=_INHERITED
        ),
    ] = None
    style: Annotated[Style | None, FieldSpec("Style", "A style of its own, as `[style]`.", unset=_INHERITED)] = None
