"""Lessons and their steps, exercises, diagrams and presenting."""

import numpy as np
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from frustumlab.scene.diagram import DIAGRAMS
from frustumlab_ui.shell.blank_screen import BlankScreen
from random_user.action import Need, action
from random_user.handles import drag_any
from user import Key, wait

LESSON = Need("lesson", lambda user: user.scene.steps)
EXERCISE = Need("exercise", lambda user: user.scene.goals)


@action(2, LESSON)
def try_a_step(user):
    panel, before = user.panel("lesson"), user.window.lesson.number
    user.click_any(panel.step_buttons)
    return user.window.lesson.number != before


@action(1, LESSON)
def go_to_another_lesson(user):
    panel, before = user.panel("lesson"), user.scene.title
    user.click_any([panel.back, panel.next])
    return user.scene.title != before


@action(0.5, EXERCISE)
def ask_for_a_hint(user):
    panel = user.panel("lesson")
    before = [card.isHidden() for card in panel.cards]
    user.click_any(panel.reveal_buttons.values())
    return [card.isHidden() for card in panel.cards] != before


@action(0.3, EXERCISE)
def solve_an_exercise(user):
    panel = user.panel("lesson")
    while user.click_any(panel.reveal_buttons.values()):
        pass
    user.click_any(panel.step_buttons[-1:])
    user.settle()
    return panel.goals is not None and panel.goals.summary.text() == "Solved"


@action(0.3, EXERCISE)
def show_an_exercises_findings(user):
    panel, runner = user.panel("findings"), user.context.findings_runner
    user.settle()
    was_hidden = runner.hides_findings
    user.click_any(each for each in panel.findChildren(QPushButton) if each.text() == "Show the findings")
    return was_hidden and not runner.hides_findings


@action()
def show_a_diagram(user):
    name, before = user.one_of(*DIAGRAMS), user.scene.diagram.show
    user.menu(f"diagram_{name}")
    wait(1)
    return name != before and user.window.side_stack.diagram_views[name].isVisible()


def diagram_view(user):
    if user.scene.diagram.show == "none":
        show_a_diagram(user)
    return user.window.side_stack.diagram_views.get(user.scene.diagram.show)


@action(1)
def drag_in_a_diagram(user):
    if (view := diagram_view(user)) is None:
        return False
    scale = view.width() / view.drawn.drawing.size[0]
    return drag_any(user, view, [np.multiply(handle.at, scale) for handle in view.drawn.handles])


@action(2)
def use_a_diagrams_controls(user):
    if (view := diagram_view(user)) is None:
        return False
    before = user.scene.diagram
    user.work_any_control(view.parentWidget().footer)
    return user.scene.diagram != before


@action(0.5)
def start_or_end_a_presentation(user):
    before = user.is_presenting
    user.press(user.one_of("F5", "Esc") if before else user.one_of("F5", "Shift+F5"))
    return user.is_presenting != before


def start_presenting(user):
    if not user.is_presenting:
        user.press("F5")
        wait(1)


@action(1)
def present_another_step(user):
    start_presenting(user)
    before = user.scene.title, user.window.lesson.number
    for _ in range(user.random.randrange(1, 5)):
        user.press(user.one_of("PgDown", "Right", "Down", "PgUp", "Left"))
    return (user.scene.title, user.window.lesson.number) != before


@action(0.5)
def present_a_matrix(user):
    start_presenting(user)
    before = user.window.presentation.caption.shown_matrix
    user.press("M")
    return user.window.presentation.caption.shown_matrix != before


@action(0.5)
def blank_the_screen(user):
    start_presenting(user)
    user.press(".")
    cover = user.window.findChild(BlankScreen)
    was_covered = cover.isVisible()
    wait(1)
    QTest.keyClick(cover, Key.Key_Space)
    return was_covered and not cover.isVisible()
