from PySide6.QtWidgets import QLabel

import frustumlab as fl


def test_a_finding_is_fixed_with_one_click_and_undone(user):
    user.press("D")
    user.settle()
    (card,) = user.panel("findings").cards
    assert user.store.marks.objects == (0,)
    user.click(card.fix)
    user.settle()
    assert (user.scene, user.panel("findings").cards) == (fl.Scene(), [])
    user.press("Ctrl+Z")
    assert not user.scene.state.depth_test


def test_a_fixs_line_follows_the_scene(user):
    for key, text in (("projection.near", "3.7"), ("projection.far", "8.5")):
        user.type(key, text)
        user.settle()
    assert any(label.text().endswith("8.5);") for label in user.panel("findings").cards[0].findChildren(QLabel))
