"""The render state: API, depth test and culling."""

from frustumlab_ui.forms.form import Form, table_keys
from frustumlab_ui.forms.table_owner import TableOwner
from frustumlab_ui.panels.panel import Panel
from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.layout import STRETCH, column


class DepthPanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context.store.frame_inputs_changed)
        self._store = context.store
        self._form = Form(context.store)
        self.owner = TableOwner(context.store, "state")
        self.setLayout(column(self.owner, self._form, STRETCH, margin=8))

    def refresh(self) -> None:
        self.owner.refresh()
        self._form.show_keys(table_keys(self._store, "state"))
