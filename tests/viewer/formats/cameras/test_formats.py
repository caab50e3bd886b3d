"""Every format gives the one calibrated camera back, and nothing that its file does not hold."""

import json
from pathlib import Path

import numpy as np
import pytest
import trimesh
import yaml
from PIL import Image

import frustumlab as fl
from calibrated_camera import DISTORTION, RVEC, TVEC, K, by_opencv
from camera_files import CX, CY, FOUR, FX, FY, ROTATION, SAMPLE_FILES, TO_CAMERA, TO_WORLD, by_file_storage, flat, lines
from helpers import trace

RESAVES = {
    "as written": lambda text: text,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "blank lines": lambda text: f"\n\n{text}\n\n",
}
OTHER_K = K + np.array([[9, 0, 7], [0, 5, 3], [0, 0, 0]])


def cameras_in(content):
    Path("file").write_bytes(content if isinstance(content, bytes) else content.encode())
    return fl.load_cameras("file")


@pytest.mark.parametrize("resave", RESAVES)
@pytest.mark.parametrize("name", SAMPLE_FILES)
def test_a_format_is_told_by_its_content(name, resave, cli):
    content, holds = SAMPLE_FILES[name]
    (camera,) = cameras_in(content if isinstance(content, bytes) else RESAVES[resave](content))
    assert json.loads(cli("cameras", "file", "--json"))["format"] == name
    assert np.array_equal(camera.k, K) if "k" in holds.split() else camera.k is None
    assert (camera.width, camera.height) == ((640, 480) if "size" in holds else (None, None))
    assert camera.distortion[:4] == (tuple(DISTORTION[:4]) if "distortion" in holds else ())
    assert camera.fisheye is False
    if "pose" in holds:
        np.testing.assert_allclose([camera.centre, camera.forward], [-ROTATION.T @ TVEC, ROTATION[2]], atol=1e-12)
    else:
        assert np.array_equal(camera.centre, (0, 0, 0) if "origin" in holds else None)


@pytest.mark.parametrize(
    "name", [name for name, (_, holds) in SAMPLE_FILES.items() if "k size" in holds and "pose" in holds]
)
def test_a_point_lands_where_opencv_puts_it(name):
    Path("camera.dat").write_text(SAMPLE_FILES[name][0])
    ours = trace(fl.load("camera.dat"), (1, 1, 1)).window[:2] - 0.5
    np.testing.assert_allclose(ours, by_opencv([(1, 1, 1)])[0], atol=1e-6)


@pytest.mark.parametrize("separator", ["\t", ",", "; ", " , "])
@pytest.mark.parametrize("name", ["tum", "k-txt", "kitti", "kitti-poses"])
def test_other_separators_and_comments_change_nothing(name, separator):
    text = SAMPLE_FILES[name][0]
    (before,), (after,) = cameras_in(text), cameras_in(f"# caméra\n{text.replace(' ', separator)}")
    assert (after.fx, after.cy, flat(after.world_to_camera)) == (before.fx, before.cy, flat(before.world_to_camera))


@pytest.mark.parametrize(
    "text",
    [
        by_file_storage(".yml", M1=K, D1=DISTORTION, M2=OTHER_K, D2=2 * DISTORTION, R=ROTATION, T=TVEC, R1=np.eye(3)),
        by_file_storage(".xml", cameraMatrixR=OTHER_K, distR=2 * DISTORTION, cameraMatrixL=K, R=ROTATION, T=TVEC),
        by_file_storage(".json", K_cam0=K, K_cam1=OTHER_K, cam1_D=2 * DISTORTION, R=RVEC, T=TVEC),
        yaml.dump({"left": {"K": flat(K)}, "right": {"K": flat(OTHER_K), "D": flat(2 * DISTORTION)}})
        + yaml.dump({"rotation": ROTATION.tolist(), "translation": flat(TVEC)}),
    ],
    ids=["numbered", "suffixed", "cam0 and cam1", "nested"],
)
def test_a_stereo_pairs_r_and_t_place_the_second_camera(text):
    first, second = cameras_in(text)
    np.testing.assert_allclose([first.k, second.k], [K, OTHER_K])
    np.testing.assert_allclose([first.world_to_camera, second.world_to_camera], [np.eye(4), TO_CAMERA], atol=1e-12)
    assert second.distortion == tuple(2 * DISTORTION)


@pytest.mark.parametrize(
    "values",
    [
        {"Camera_Matrix": K.tolist(), "imageSize_width": 640, "imageSize_height": 480, "distCoeffs": flat(DISTORTION)},
        {"mtx": flat(K), "image_size": {"width": 640, "height": 480}, "distortion_coefficents": [flat(DISTORTION)]},
        {"node": {"ros__parameters": {"K": flat(K), "resolution": [640, 480], "D": flat(DISTORTION)}}},
        {"fx": FX, "fy": FY, "ppx": CX, "ppy": CY, "width": 640, "height": 480, "coeffs": flat(DISTORTION)},
        {"K": flat(K), "w": 640, "h": 480, "k1": -0.25, "k2": 0.1, "p1": 0.001, "p2": -0.002, "k3": 0.01},
    ],
)
@pytest.mark.parametrize("dump", [json.dumps, yaml.dump])
def test_opencvs_keys_have_many_spellings(values, dump):
    (camera,) = cameras_in(dump(values))
    assert (flat(camera.k), camera.width, camera.height, camera.distortion) == (flat(K), 640, 480, tuple(DISTORTION))


def test_coefficients_under_a_key_that_is_not_known_are_named(cli):
    cameras_in(yaml.dump({"K": flat(K), "my_distortion_guess": flat(DISTORTION)}))
    assert "my_distortion_guess" in json.loads(cli("cameras", "file", "--json"))["notes"][-1]


def test_a_pose_in_a_form_that_is_not_known_is_named(cli):
    (camera,) = cameras_in(yaml.dump({"K": flat(K), "rotation": [1, 0, 0, 0], "translation": [1, 2, 3]}))
    assert camera.centre is None
    assert "rotation, translation" in json.loads(cli("cameras", "file", "--json"))["notes"][-1]


@pytest.mark.parametrize("rows", [TO_CAMERA, TO_CAMERA[:3], np.array([[*RVEC, *TVEC]] * 2)], ids=["4x4", "3x4", "2x6"])
def test_extrinsic_parameters_are_a_matrix_or_views(rows):
    cameras = cameras_in(by_file_storage(".yml", K=K, extrinsic_parameters=rows))
    assert cameras
    for camera in cameras:
        np.testing.assert_allclose(camera.world_to_camera, TO_CAMERA, atol=1e-12)


def test_a_tum_trajectory_with_titles_may_have_more_columns():
    (camera,) = cameras_in(SAMPLE_FILES["tum"][0].rstrip() + " 0.1 0.2")
    np.testing.assert_allclose(camera.world_to_camera, TO_CAMERA, atol=1e-12)


def test_a_gltf_files_cameras_are_listed(cli):
    scene = trimesh.Scene(trimesh.creation.box())
    scene.set_camera(angles=(0, 0, 0), distance=5, center=(1, 2, 3), fov=(90, 90))
    scene.export("a.glb")
    (camera,) = json.loads(cli("cameras", "a.glb", "--json"))["cameras"]
    assert (camera["fx"], camera["centre"], camera["forward"]) == (None, pytest.approx([1, 2, 8]), [0, 0, -1])
    (camera,) = json.loads(cli("cameras", "a.glb", "--json", "--size", "100x100"))["cameras"]
    assert camera["fy"] == pytest.approx(50)


def test_open3ds_intrinsics_are_stored_by_columns():
    for cells in (K.T, K):
        (camera,) = cameras_in(json.dumps({"width": 640, "height": 480, "intrinsic_matrix": flat(cells)}))
        assert np.array_equal(camera.k, K)


def test_a_kalibr_chain_multiplies_and_openvins_inverts():
    lens = {"camera_model": "pinhole", "intrinsics": FOUR}
    step = lens | {"T_cn_cnm1": TO_CAMERA.tolist()}
    *_, last = cameras_in(yaml.dump({"cam0": lens, "cam1": step, "cam2": step}))
    np.testing.assert_allclose(last.world_to_camera, TO_CAMERA @ TO_CAMERA)
    (camera,) = cameras_in(yaml.dump({"cam0": lens | {"T_imu_cam": flat(TO_WORLD)}}))
    np.testing.assert_allclose(camera.world_to_camera, TO_CAMERA, atol=1e-12)


def test_orb_slam3s_second_camera_is_placed_from_the_first():
    lenses = {
        f"Camera{n}.{key}": value for n in (1, 2) for key, value in zip(("fx", "fy", "cx", "cy"), FOUR, strict=True)
    }
    fisheye = {"Camera.type": "KannalaBrandt8", "Camera2.k1": 1, "Camera2.k2": 2, "Camera2.k3": 3, "Camera2.k4": 4}
    _, second = cameras_in(yaml.dump(lenses | fisheye | {"Stereo.T_c1_c2": {"data": flat(TO_WORLD)}}))
    np.testing.assert_allclose(second.world_to_camera, TO_CAMERA, atol=1e-12)
    assert (second.fisheye, second.distortion) == (True, (1, 2, 3, 4))


def test_kittis_last_column_is_k_times_t():
    projection = lines(flat(K @ np.c_[np.eye(3), TVEC]))
    (camera,) = cameras_in(f"calib_time: 09-Jan-2012 13:57:47\nS_rect_02: 1.242e+03 3.75e+02\nP_rect_02: {projection}")
    np.testing.assert_allclose(camera.centre, -TVEC)
    assert (camera.width, camera.height) == (1242, 375)


def test_bop_takes_its_size_from_its_photo():
    Path("scene_camera.json").write_text(SAMPLE_FILES["bop"][0])
    Path("rgb").mkdir()
    Image.new("RGB", (64, 48)).save("rgb/000003.jpg")
    (camera,) = fl.load_cameras(".")
    assert (camera.width, camera.fx, Path(camera.photo).name) == (64, FX, "000003.jpg")


@pytest.mark.parametrize(
    ("values", "model", "fx"),
    [
        ({"cam0": {"camera_model": "omni", "intrinsics": [0.9, *FOUR]}}, "omni", FX),
        ({"cam0": {"camera_model": "ds", "intrinsics": [-0.2, 0.6, *FOUR], "distortion_model": "none"}}, "ds", FX),
        ({"cam0": {"intrinsics": FOUR, "distortion_model": "fov", "distortion_coeffs": [0.9]}}, "fov", FX),
        ({"Camera": {"model": "equirectangular", "cols": 640, "rows": 320}}, "equirectangular", None),
        ({"K": flat(K), "distortion_model": "double_sphere", "D": [1, 2]}, "double_sphere", FX),
        ({"K": flat(K), "xi": 1.2, "D": [1, 2, 3, 4]}, "omnidir", FX),
    ],
)
def test_a_lens_model_that_cannot_be_drawn_is_named(values, model, fx):
    (camera,) = cameras_in(yaml.dump(values))
    assert (camera.other_model, camera.fx) == (model, fx)
    with pytest.warns(UserWarning, match=f'"{model}" cannot be drawn'):
        assert fl.load("file").projection.distortion == ()
