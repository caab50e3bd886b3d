"""The findings of an opened source: those of its scene, after any about how its poses are read."""

from dataclasses import replace

from frustumlab.analysis import findings
from frustumlab.analysis.conventions.finding import CODE, convention_finding
from frustumlab.camera.dataset import Dataset
from frustumlab.common.errors import Progress, no_progress
from frustumlab.formats.sources import open_dataset
from frustumlab.formats.starting_scenes import with_planes_around_objects
from frustumlab.scene.frame import Frame
from frustumlab.scene.scene import Scene


def check_with_dataset(
    frame: Frame, dataset: Dataset | None, camera_index: int, progress: Progress = no_progress
) -> findings.Report:
    """The frame looks through this one of the dataset's cameras, if there is a dataset."""

    def scene_for(read_otherwise: Dataset) -> Scene:
        opened = open_dataset(read_otherwise, camera_index).scene
        if not any(item.model_path for item in frame.scene.objects):
            return opened
        return with_planes_around_objects(frame.with_scene(frame.scene.replace(camera=opened.camera)))

    report = findings.check(frame, progress)
    finding = convention_finding(dataset, frame, scene_for) if dataset else None
    if finding is None:
        return report
    assert finding.fix
    remaining = {each.code for each in findings.check(frame.with_scene(finding.fix.scene), progress).findings}
    effects = [replace(each, caused_by=CODE) for each in report.findings if each.code not in remaining]
    return replace(report, findings=[finding, *effects, *(each for each in report.findings if each.code in remaining)])
