def test_a_standard_projection_is_one_undo_step(user):
    before = user.scene
    user.menu("projection_isometric")
    assert (user.scene.projection.kind, len(set(user.scene.camera.eye))) == ("orthographic", 1)
    user.menu("projection_off_axis_stereo")
    assert [each.name for each in user.scene.passes] == ["left eye", "right eye"]
    user.menu("undo")
    user.menu("undo")
    assert user.scene == before
