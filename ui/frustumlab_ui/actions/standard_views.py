"""A submenu with the family of projections."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from frustumlab.common.errors import InputError
from frustumlab.editing import standard_views as views
from frustumlab.scene.frame import Frame
from frustumlab.scene.scene import Scene
from frustumlab_ui.actions.action import Action, ActionContext

# By id: the title, and what makes the scene.
_VIEWS: dict[str, tuple[str, Callable[[Frame], Scene]]] = {
    "perspective": ("&Perspective", views.single_perspective),
    "isometric": ("&Isometric", partial(views.axonometric, direction=views.ISOMETRIC)),
    "dimetric": ("&Dimetric", partial(views.axonometric, direction=views.DIMETRIC)),
    "cabinet": ("Ca&binet", partial(views.oblique, depth_scale=views.CABINET)),
    "cavalier": ("Ca&valier", partial(views.oblique, depth_scale=views.CAVALIER)),
    "off_axis_stereo": ("Stereo pair, &off-axis", partial(views.stereo_pair, is_toed_in=False)),
    "toed_in_stereo": ("Stereo pair, &toed in", partial(views.stereo_pair, is_toed_in=True)),
}


def add_to(menu: QMenu, context: ActionContext) -> None:
    def choose(view_id: str) -> None:
        try:
            context.store.commit(_VIEWS[view_id][1](context.store.frame), view_id.replace("_", " "))
        except InputError as error:
            context.notices.error(str(error))

    submenu = menu.addMenu("Standard pro&jection")
    for view_id, (title, _) in _VIEWS.items():
        context.actions.add(submenu, Action(f"projection_{view_id}", title, partial(choose, view_id)))
