"""The objects that all parts of one window share."""

from dataclasses import dataclass

from frustumlab.formats.assets import AssetCache
from frustumlab_ui.state.clock import Clock
from frustumlab_ui.state.compare import Compare
from frustumlab_ui.state.findings_runner import FindingsRunner
from frustumlab_ui.state.preferences import Preferences
from frustumlab_ui.state.store import Store
from frustumlab_ui.state.workspaces import WorkspaceChoice
from frustumlab_ui.widgets.notices import Notices
from frustumlab_ui.widgets.theme import Theme


@dataclass(frozen=True)
class Context:
    store: Store
    clock: Clock
    findings_runner: FindingsRunner
    compare: Compare
    theme: Theme
    notices: Notices
    preferences: Preferences
    asset_cache: AssetCache
    workspaces: WorkspaceChoice
