"""The scene's plain tables: image, state, style, display and photo."""

from typing import Annotated, Literal

from frustumlab.geometry.image_size import LARGEST_SIDE
from frustumlab.records.fields import Doc, Record


def _image_side(label: str) -> Doc:
    return Doc(
        label,
        "With a size, the camera view is letterboxed to it. Without, it fills its pane, and exports are 1280x720.",
        "glViewport(0, 0, width, height)",
        unit="px",
        limits=(1, LARGEST_SIDE),
        unset="follows the view",
    )


class Image(Record, frozen=True, kw_only=True):
    width: Annotated[int | None, _image_side("Width")] = None
    height: Annotated[int | None, _image_side("Height")] = None
    background: Annotated[
        str, Doc("Background", "What shows where nothing is drawn.", "glClearColor(r, g, b, 1)", shape="color")
    ] = "#14171c"


class State(Record, frozen=True, kw_only=True):
    api: Annotated[
        Literal["opengl", "vulkan", "direct3d", "metal", "webgpu"],
        Doc(
            "API",
            "Whose clip rules apply. OpenGL keeps z from -w to w, the others from 0 to w, and Vulkan's y points down.",
            "glClipControl(origin, depth)",
        ),
    ] = "opengl"
    depth_test: Annotated[
        bool,
        Doc(
            "Depth test",
            "Compares each fragment with the stored depth. Without it, what is drawn last wins, however far "
            "away it is.",
            "glEnable(GL_DEPTH_TEST)",
        ),
    ] = True
    depth_write: Annotated[
        bool,
        Doc(
            "Depth write",
            "Stores the depth of fragments that pass. Without it, the test only ever meets the clear value.",
            "glDepthMask(GL_TRUE)",
        ),
    ] = True
    depth_func: Annotated[
        Literal["never", "less", "equal", "lequal", "greater", "notequal", "gequal", "always"],
        Doc("Function", "How a fragment's depth must compare with the stored one to pass.", "glDepthFunc(GL_LESS)"),
    ] = "less"
    clear_depth: Annotated[
        float,
        Doc(
            "Clear value",
            "What the depth buffer holds before anything is drawn: normally the far plane's depth.",
            "glClearDepthf(1)",
            slider=(0, 1),
        ),
    ] = 1.0
    depth_bits: Annotated[
        Literal[0, 16, 24, 32],
        Doc(
            "Buffer",
            "Bits in the depth buffer. 0 is no buffer, so every fragment passes; 32 is float, where the driver has it.",
            "glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, w, h)",
        ),
    ] = 24
    cull: Annotated[
        Literal["none", "back", "front"],
        Doc(
            "Cull",
            "Drops triangles by their winding in the picture, before any pixel is drawn.",
            "glEnable(GL_CULL_FACE); glCullFace(GL_BACK)",
        ),
    ] = "none"
    front_face: Annotated[
        Literal["ccw", "cw"],
        Doc("Front face", "Which winding, as seen in the picture, counts as the front.", "glFrontFace(GL_CCW)"),
    ] = "ccw"


def is_testing_depth(state: State) -> bool:
    return state.depth_test and state.depth_bits > 0


def cleared_depth(state: State) -> float:
    """glClearDepth keeps its value within 0..1."""
    return min(max(state.clear_depth, 0.0), 1.0)


class Style(Record, frozen=True, kw_only=True):
    wireframe: Annotated[
        bool,
        Doc(
            "Wireframe",
            "Triangle outlines instead of filled faces. The depth test and culling each remove hidden ones.",
            "glPolygonMode(GL_FRONT_AND_BACK, GL_LINE)",
        ),
    ] = False
    see_through: Annotated[
        bool,
        Doc(
            "See-through wireframe",
            "Leaves out the wireframe's depth-only pass over the faces, so that only lines hide lines.",
            "glColorMask(0, 0, 0, 0)",
        ),
    ] = False
    edges: Annotated[
        bool, Doc("Edge lines", "Creases and borders as lines, drawn after the faces.", "glDrawArrays(GL_LINES, ...)")
    ] = True
    lit: Annotated[
        bool,
        Doc(
            "Lit",
            "Shades each face by its angle. Without it, each object is exactly its colour.",
            "glEnable(GL_LIGHTING)",
        ),
    ] = True


class Display(Record, frozen=True, kw_only=True):
    overlay: Annotated[
        Literal["none", "occlusion", "back-faces", "overdraw", "depth-raw", "depth-linear"],
        Doc(
            "Overlay",
            "Marks the pixels whose occlusion is wrong or the back faces, counts how often each pixel is "
            "drawn, or shows the depth buffer.",
        ),
    ] = "none"
    draw_limit: Annotated[
        int | None,
        Doc(
            "Draw only",
            "Stops after this many triangles, and then edge lines, in draw order.",
            "glDrawArrays(GL_TRIANGLES, 0, 3 * count)",
            limits=(0, 2e9),
            unset="everything",
        ),
    ] = None
    vanishing_points: Annotated[
        bool, Doc("Vanishing points", "Extends the selected object's edges to where they meet, and draws the horizon.")
    ] = False
    morph: Annotated[
        float,
        Doc(
            "Eye to NDC",
            "Warps the side view from eye space (0) to normalised device coordinates (1), where the frustum is a cube.",
            "gl_Position.xyz / gl_Position.w",
            slider=(0, 1),
            limits=(0, 1),
        ),
    ] = 0.0


class Photo(Record, frozen=True, kw_only=True):
    path: Annotated[
        str | None,
        Doc("Photo", "An image that fills the picture, relative to the scene file.", unset="none", shape="path"),
    ] = None
    opacity: Annotated[float, Doc("Opacity", "Of the photo over the background.", slider=(0, 1), limits=(0, 1))] = 1.0
    scene_opacity: Annotated[
        float, Doc("Scene opacity", "Of the objects over the photo.", slider=(0, 1), limits=(0, 1))
    ] = 1.0
    undistort: Annotated[
        bool,
        Doc(
            "Undistort",
            "Straightens the photo with the intrinsics' coefficients.",
            "cv2.undistort(photo, K, distortion)",
        ),
    ] = True
