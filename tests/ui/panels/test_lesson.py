import frustumlab as fl
from frustumlab.editing.keys import after_steps
from frustumlab.formats.lessons import lesson_paths
from user import wait_until


def test_a_new_student_clicks_through_every_lesson(user):
    user.window.show_startup_notices(is_empty=True)
    user.settle()
    user.click("Take the lessons")
    for name in lesson_paths():
        lesson = fl.load(name)
        wait_until(lambda lesson=lesson: user.scene == lesson)
        user.settle()
        assert user.window.context.findings_runner.hides_findings == lesson.exercise
        for count, button in enumerate(user.panels["lesson"].step_buttons, 1):
            user.click(button)
            assert user.scene == after_steps(lesson, count, user.store.frame.size)
        if name != list(lesson_paths())[-1]:
            user.click("Next")
    user.pick(user.window.menus["lessons"], "the empty map")
    user.settle()
    assert user.panel("findings").cards == []
    user.click("Show the findings")
    assert user.panel("findings").cards[0].finding.code == "camera-degenerate"
