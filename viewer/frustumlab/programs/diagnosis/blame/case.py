"""One finding about the scene, with the draws and matrices that it concerns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from frustumlab.analysis.findings.finding import Finding
from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.programs.diagnosis.chains import projection_link, view_link
from frustumlab.programs.diagnosis.editing.edits import Edit
from frustumlab.programs.diagnosis.editing.program_text import ProgramText
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading
from frustumlab.programs.machine.recording import RecordedDraw, Setting
from frustumlab.programs.matrix_log import MatrixRecord
from frustumlab.programs.origins import NOWHERE, Part, Where
from frustumlab.scene.draw import Draw
from frustumlab.scene.frame import Frame


@dataclass(frozen=True)
class Case:
    reading: Reading
    finding: Finding
    rests_on: tuple[Part, ...]

    @property
    def text(self) -> ProgramText:
        return self.reading.text

    @cached_property
    def draws(self) -> list[RecordedDraw]:
        """Those of the objects that it names, or else of its pass."""
        objects = self.finding.objects or [draw.object_index for draw in self._group_draws()]
        return self.reading.draws_of(objects) or self.reading.draws

    def _group_draws(self) -> list[Draw]:
        return self.reading.frame.group_of(self.finding.pass_index or 0).draws

    @cached_property
    def projection(self) -> MatrixRecord | None:
        link = projection_link(self.draws)
        return link.record if link else None

    @cached_property
    def view(self) -> MatrixRecord | None:
        link = view_link(self.draws)
        return link.record if link else None

    @property
    def camera(self) -> DrawCamera:
        return self.reading.frame.passes[self.finding.pass_index or 0].camera

    @cached_property
    def mended_frame(self) -> Frame:
        """With the finding's fix to the scene, if it has one."""
        frame, fix = self.reading.frame, self.finding.fix
        return frame.with_scene(fix.scene) if fix else frame

    @property
    def mended_camera(self) -> DrawCamera:
        return self.mended_frame.passes[self.finding.pass_index or 0].camera

    def setting(self, key: str) -> Setting:
        return self.draws[0].settings[key] if self.draws else Setting(None)

    def fault(self, where: Where | None, edits: Sequence[Edit] = ()) -> Fault:
        """The finding at this place, or at its first draw if the place is not known."""
        if where is None or not where.is_known:
            where = self.draws[0].where if self.draws else NOWHERE
        finding = self.finding
        return Fault(
            finding.code,
            finding.message,
            where,
            edits,
            self.draws,
            finding.severity,
            self.rests_on,
            explains_draws=False,
            scene_finding=finding,
        )

    def at_draw(self) -> Fault:
        return self.fault(None)

    def at_geometry(self) -> Fault:
        return self.fault(self.draws[0].geometry_where if self.draws else None)
