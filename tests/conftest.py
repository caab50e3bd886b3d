import pytest
from hypothesis import HealthCheck, Phase, settings

from frustumlab.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.generate],
)
settings.register_profile("long", settings.get_profile("seeded"), derandomize=False, max_examples=1000)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--actions", type=int, default=250, help="how many things the random user does")
    parser.addoption("--mutants", type=int, default=4, help="how many damaged copies of each format are checked")
    parser.addoption("--seed", type=int, default=1, help="which random user, and which damaged copies")
    parser.addoption("--regenerate-references", action="store_true", help="store the pictures as they are drawn now")


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FRUSTUMLAB_CONFIG", str(tmp_path / ".config"))


@pytest.fixture(scope="session")
def qapp():
    """The product's own start-up, in place of pytest-qt's."""
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QApplication

    from frustumlab_ui.app.application import start_application

    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    start_application()
    return QApplication.instance()


@pytest.fixture
def user(qtbot):
    """At a paused window. Through qtbot, an exception in any slot or paint fails the test."""
    from user import User

    user = User()
    yield user
    user.leave()


@pytest.fixture
def cli(capsys):
    """Runs a command, checks its exit status, and returns what it printed: for status 2, the error."""

    def run(*words, status=0):
        found = main([str(word) for word in words])
        output = capsys.readouterr()
        assert found == status, output
        return output.err if status > 1 else output.out

    return run
