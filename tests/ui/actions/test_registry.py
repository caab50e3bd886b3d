from PySide6.QtWidgets import QMenu


def test_every_item_in_the_menus_has_an_id_and_no_two_share_a_shortcut(user):
    menus = user.window.menuBar().findChildren(QMenu)
    titles = [menu.menuAction() for menu in menus]  # in PySide6 6.9, `action.menu()` gets the menu deleted
    items = [action for menu in menus for action in menu.actions() if not action.isSeparator() and action not in titles]
    assert len(items) > 40
    assert set(items) <= set(user.window.action_table.by_id.values())
    shortcuts = [keys.toString() for action in items for keys in action.shortcuts()]
    assert len(shortcuts) == len(set(shortcuts))
