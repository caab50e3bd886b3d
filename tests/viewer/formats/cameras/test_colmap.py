from pathlib import Path

import numpy as np
import pycolmap
import pytest
from PIL import Image

import frustumlab as fl
from calibrated_camera import RVEC, TVEC, by_opencv
from camera_files import colmap_model
from frustumlab.camera.distortion import distort
from frustumlab.formats.assets import AssetCache
from frustumlab.formats.cameras import colmap, read_dataset
from helpers import trace


@pytest.mark.parametrize("opened", ["cameras.txt", "images.txt", "."])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_colmap_opens_with_its_half_pixel_and_its_poses(opened, line_end):
    angle = np.linalg.norm(RVEC)
    pose = " ".join(map(str, [np.cos(angle / 2), *(np.sin(angle / 2) * RVEC / angle), *TVEC]))
    Path("cameras.txt").write_text(
        "# list\n1 SIMPLE_PINHOLE 9 9 9 4 4\n2 PINHOLE 640 480 520.5 515 310.75 246.25\n", newline=line_end
    )
    images = f"# list\n1 1 0 0 0 0 0 1 1 a.jpg\n\n2 {pose} 2 my photo.jpg\n1.5 2.5 -1 3.5 4.5 7 1 1 -1 2 2 -1\n"
    Path("images.txt").write_text(images, newline=line_end)
    ours = trace(fl.load(opened, camera="my photo.jpg"), (1, 1, 1)).window[:2] - 0.5
    np.testing.assert_allclose(ours, by_opencv([(1, 1, 1)])[0], atol=1e-6)


@pytest.mark.parametrize("encoding", ["text", "binary"])
def test_a_dataset_has_pycolmaps_cameras_points_and_observations(encoding):
    model = colmap_model("sparse/0", encoding)
    dataset, cameras = read_dataset(Path()), fl.load_cameras(".")
    images = sorted(model.images.values(), key=lambda image: image.name)
    assert (dataset.format, [each.name for each in cameras]) == (f"colmap-{encoding}", [each.name for each in images])
    for ours, image in zip(cameras, images, strict=True):
        np.testing.assert_allclose(ours.centre, image.projection_center(), atol=1e-12)
        np.testing.assert_allclose(ours.forward, image.viewing_direction(), atol=1e-12)
    points = np.hstack([dataset.points.positions, dataset.points.colors])
    assert set(map(tuple, points)) == {(*point.xyz, *point.color) for point in model.points3D.values()}
    seen = dataset.observations
    assert len(seen.pixels) == model.compute_num_observations()
    for index, point, pixel in zip(seen.camera_indices, seen.point_indices, seen.pixels, strict=True):
        np.testing.assert_allclose(pixel + 0.5, images[index].project_point(dataset.points.positions[point]), atol=1e-6)


@pytest.mark.parametrize("encoding", ["text", "binary"])
def test_a_large_dataset_keeps_a_share_of_every_cameras_observations(encoding, monkeypatch):
    colmap_model(".", encoding)
    whole = read_dataset(Path()).observations
    monkeypatch.setattr(colmap, "MOST_OBSERVATION_BYTES", 3000)
    part = read_dataset(Path()).observations
    assert set(map(tuple, part.pixels)) < set(map(tuple, whole.pixels))
    assert set(part.camera_indices) == set(whole.camera_indices)


@pytest.mark.parametrize("encoding", ["text", "binary"])
@pytest.mark.parametrize("name", [name for name in pycolmap.CameraModelId.__members__ if name != "INVALID"])
def test_every_lens_model_projects_as_in_pycolmap_or_is_named(name, encoding):
    camera = pycolmap.Camera.create_from_model_name(1, name, 500.0, 640, 480)
    for place, index in enumerate(camera.extra_params_idxs()):
        camera.params[index] = 0.02 / (place + 1)
    model = pycolmap.Reconstruction()
    model.add_camera(camera)
    getattr(model, f"write_{encoding}")(".")
    (ours,) = fl.load_cameras(".")
    with pytest.warns(UserWarning) as said:
        lens = fl.load(".").projection
    if ours.other_model:
        assert f'"{name}" cannot be drawn' in str(said[0].message)
    else:
        pixel = distort(lens, *(lens.k() @ (0.3, -0.2, 1))[:2])
        np.testing.assert_allclose(np.add(pixel, 0.5), camera.img_from_cam(np.array([0.3, -0.2, 1])), atol=1e-9)


def test_photos_are_found_and_used_without_their_exif_rotation():
    name = min(image.name for image in colmap_model("sparse/0", "binary").images.values())
    Path("images").mkdir()
    exif = Image.Exif()
    exif[0x0112] = 6  # a quarter turn
    Image.new("RGB", (64, 48)).save(Path("images", name), "JPEG", exif=exif)
    scene = fl.load("sparse/0/images.bin").set("photo.undistort", False)
    assert AssetCache().load(scene).photos[scene.photo.path].shape == (48, 64, 4)
    assert AssetCache().load(scene.set("photo.as_stored", False)).photos[scene.photo.path].shape == (64, 48, 4)


@pytest.mark.parametrize("name", ["cameras.bin", "images.bin", "points3D.bin"])
def test_a_binary_file_that_is_cut_or_overcounted_names_the_place(name):
    colmap_model(".", "binary")
    data = Path(name).read_bytes()
    for damaged, message in (
        (data[:-3], "it ends at byte"),
        (data[:5], "cut short in its header"),
        ((2**60).to_bytes(8, "little") + data[8:], "its header counts"),
        (data + b"more", "it goes on after byte"),
    ):
        Path(name).write_bytes(damaged)
        with pytest.raises(fl.InputError, match=f"{name}: .*{message}"):
            fl.load_cameras(".")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("images.txt", "1 1 0 0 0 0 0 1 77 a.jpg\n", '"a.jpg" in images.txt has camera 77'),
        ("images.txt", "1 1 0 0 0 0 0 1 1 a.jpg\n1.5 2.5 -1 3.5\n", "images.txt: line 2"),
        ("images.txt", "1 1 0 0 0 0 0 1 1 a.jpg\n\n2 1 0 0 0\n", "images.txt: line 3"),
        ("points3D.txt", "# points\n1 0 0 0 9 9 9 0.5\n2 0 0\n", "points3D.txt: line 3"),
    ],
)
def test_a_text_file_that_is_cut_or_mismatched_names_the_place(name, text, message):
    colmap_model(".", "text")
    Path(name).write_text(text)
    with pytest.raises(fl.InputError, match=message):
        fl.load_cameras(".")


def test_a_text_file_that_is_cut_between_lines_is_remarked_on():
    colmap_model(".", "text")
    assert read_dataset(Path()).remarks == ()
    Path("points3D.txt").write_text("".join(Path("points3D.txt").read_text().splitlines(keepends=True)[:-2]))
    unseen, cut = read_dataset(Path()).remarks
    assert "not in the points' file" in unseen
    assert "points3D.txt counts 20 points and holds 18" in cut


@pytest.mark.parametrize("first_id", [1, 10**12])
def test_observations_find_their_points_however_those_are_numbered(first_id):
    Path("cameras.txt").write_text("1 PINHOLE 9 9 9 9 4 4\n")
    Path("images.txt").write_text(f"1 1 0 0 0 0 0 1 1 a.jpg\n1 1 {first_id} 2 2 -1 3 3 {first_id + 1}\n")
    Path("points3D.txt").write_text(f"{first_id + 1} 3 3 3 0 0 0 0\n{first_id} 1 1 1 0 0 0 0\n")
    seen = read_dataset(Path()).observations
    assert (seen.point_indices.tolist(), seen.pixels[:, 0].tolist()) == ([1, 0], [0.5, 2.5])
