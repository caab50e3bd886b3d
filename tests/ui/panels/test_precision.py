def test_the_precision_question_offers_a_near_plane_that_cures_it(user):
    user.store.edit({"projection.near": 0.001, "state.depth_bits": 16})
    panel = user.panel("precision")
    user.type(panel.gap, "0.02")
    assert panel.answer.text().startswith("Yes")
    user.settle()
    user.click(panel.fix)
    assert panel.answer.text().startswith("No")
