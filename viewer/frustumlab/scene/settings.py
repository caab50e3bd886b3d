"""The scene's plain tables: image, style, display and photo."""

from typing import Annotated, Literal

from msgspec.structs import astuple

from frustumlab.geometry.image_size import LARGEST_SIDE
from frustumlab.records.declarations import FieldSpec
from frustumlab.records.fields import Record
from frustumlab.records.values import UnchosenColor, is_same_value


def _image_side(label: str) -> FieldSpec:
    return FieldSpec(
        label,
        "With a size, the camera view is letterboxed to it. Without, it fills its pane, and exports are 1280x720.",
        "glViewport(0, 0, width, height)",
        unit="px",
        limits=(1, LARGEST_SIDE),
        unset="follows the view",
    )


class Image(Record, frozen=True, kw_only=True, eq=False):
    width: Annotated[int | None, _image_side("Width")] = None
    height: Annotated[int | None, _image_side("Height")] = None
    background: Annotated[
        str,
        FieldSpec(
            "Background",
            "What shows where nothing is drawn. If it is left out, an export with the light theme has white.",
            "glClearColor(r, g, b, 1)",
            value_type="color",
        ),
    ] = UnchosenColor("#14171c")

    @property
    def is_background_chosen(self) -> bool:
        return not isinstance(self.background, UnchosenColor)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Image) and all(map(is_same_value, astuple(self), astuple(other)))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(astuple(self))


class Style(Record, frozen=True, kw_only=True):
    wireframe: Annotated[
        bool,
        FieldSpec(
            "Wireframe",
            "Triangle outlines instead of filled faces. The depth test and culling each remove hidden ones.",
            "glPolygonMode(GL_FRONT_AND_BACK, GL_LINE)",
        ),
    ] = False
    see_through: Annotated[
        bool,
        FieldSpec(
            "See-through wireframe",
            "Leaves out the wireframe's depth-only pass over the faces, so that only lines hide lines.",
            "glColorMask(0, 0, 0, 0)",
        ),
    ] = False
    edges: Annotated[
        bool,
        FieldSpec("Edge lines", "Creases and borders as lines, drawn after the faces.", "glDrawArrays(GL_LINES, ...)"),
    ] = True
    lit: Annotated[
        bool,
        FieldSpec(
            "Lit",
            "Shades each face by its angle. Without it, each object is exactly its colour.",
            "glEnable(GL_LIGHTING)",
        ),
    ] = True
    affine_textures: Annotated[
        bool,
        FieldSpec(
            "Affine textures",
            "Interpolates texture coordinates evenly across the picture and not across the surface, which bends "
            "textures in perspective.",
            "noperspective in vec2 uv;",
        ),
    ] = False
    depth_sort: Annotated[
        bool,
        FieldSpec(
            "Sort far to near",
            "The painter's algorithm: draws the objects from far to near by their middles, and likewise the triangles "
            "of each that has at most 20,000.",
            "std::sort(draws.begin(), draws.end(), is_farther)",
        ),
    ] = False


class Display(Record, frozen=True, kw_only=True):
    overlay: Annotated[
        Literal["none", "occlusion", "back-faces", "overdraw", "depth-raw", "depth-linear"],
        FieldSpec(
            "Overlay",
            "Marks the pixels whose occlusion is wrong or the back faces, counts how often each pixel is "
            "drawn, or shows the depth buffer.",
        ),
    ] = "none"
    draw_limit: Annotated[
        int | None,
        FieldSpec(
            "Draw only",
            "Stops after this many triangles, and then edge lines, in draw order.",
            "glDrawArrays(GL_TRIANGLES, 0, 3 * count)",
            limits=(0, 2e9),
            unset="everything",
        ),
    ] = None
    vanishing_points: Annotated[
        bool,
        FieldSpec("Vanishing points", "Extends the selected object's edges to where they meet, and draws the horizon."),
    ] = False
    winding: Annotated[
        bool,
        FieldSpec(
            "Winding",
            "Numbers the corners of the selected object's triangles in their stored order, with an arrow round each.",
        ),
    ] = False
    morph: Annotated[
        float,
        FieldSpec(
            "Eye to NDC",
            "Warps the side view from eye space (0) to normalised device coordinates (1), where the frustum is a cube.",
            "gl_Position.xyz / gl_Position.w",
            slider=(0, 1),
            limits=(0, 1),
        ),
    ] = 0.0
    shown_pass: Annotated[
        int,
        FieldSpec(
            "Shown pass",
            "The pass, counted from 0, whose camera the side view, the plots, the matrices and the panels show.",
            limits=(0, 1e6),
        ),
    ] = 0


class Photo(Record, frozen=True, kw_only=True):
    path: Annotated[
        str | None,
        FieldSpec(
            "Photo", "An image that fills the picture, relative to the scene file.", unset="none", value_type="path"
        ),
    ] = None
    opacity: Annotated[
        float, FieldSpec("Opacity", "Of the photo over the background.", slider=(0, 1), limits=(0, 1))
    ] = 1.0
    scene_opacity: Annotated[
        float, FieldSpec("Scene opacity", "Of the objects over the photo.", slider=(0, 1), limits=(0, 1))
    ] = 1.0
    undistort: Annotated[
        bool,
        FieldSpec(
            "Undistort",
            "Straightens the photo with the intrinsics' coefficients.",
            "cv2.undistort(photo, K, distortion)",
        ),
    ] = True
    as_stored: Annotated[
        bool,
        FieldSpec(
            "Ignore EXIF orientation",
            "Ignores the photo's EXIF orientation, as COLMAP does.",
            "cv2.imread(path, cv2.IMREAD_IGNORE_ORIENTATION)",
        ),
    ] = False
