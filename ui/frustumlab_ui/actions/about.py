"""Shows the versions and the GL driver."""

from PySide6.QtWidgets import QMenu

from frustumlab_ui.actions.action import Action, ActionContext


def add_to(menu: QMenu, context: ActionContext) -> None:
    def show() -> None:
        from frustumlab_ui.dialogs.help import show_about

        renderer = context.camera_view.renderer
        show_about(context.window, renderer.gpu.driver if renderer else None)

    context.actions.add(menu, Action("about", "&About Frustum Lab", show))
