def test_the_cull_key_brings_back_the_faces_that_were_last_culled(user):
    user.menu("cull_front")
    user.press("C")
    assert user.scene.state.cull == "none"
    assert user.action("cull_none").isChecked()
    user.press("C")
    assert user.scene.state.cull == "front"
    assert user.action("cull_front").isChecked()
