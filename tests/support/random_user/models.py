"""Models with textures."""

import numpy as np

from random_user.action import Need, action
from random_user.editing import edit

TEXTURED = Need("textured model", lambda user: any(item.texture == "model" for item in user.scene.objects))


@action()
def add_a_textured_model(user):
    before = user.scene.objects
    user.menu_with_path("add_model", user.any_file("textured model"))
    user.wait_for_assets()
    return user.scene.objects != before and user.scene.objects[-1].texture == "model"


@action(1, TEXTURED)
def change_a_texture(user):
    """It counts only if the picture changes."""
    user.pause()
    before = user.sees()
    if user.chance(0.3):
        edit(user, "style.affine_textures", user.chance(0.5))
    elif user.scene.objects:
        index = user.random.randrange(len(user.scene.objects))
        edit(user, f"objects.{index}.texture", user.one_of("none", "checker", "model"))
    return not np.array_equal(user.sees(), before)
