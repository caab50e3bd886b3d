"""Compiles and runs the generated code with the real libraries. It is not one of the usual tests:

python scripts/start.py test tests/viewer/codegen/check_generated_code.py

On Debian it needs: g++ default-jdk npm libglm-dev libgles-dev libvulkan-dev
"""

import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

from code_scenes import SCENES, assert_same_picture
from frustumlab.codegen import TARGETS, write_code
from helpers import frame_of

pytestmark = pytest.mark.parametrize("scene", SCENES.values(), ids=list(SCENES))

VULKAN_NAMES = """VkFormat depthFormat; VkPipelineDepthStencilStateCreateInfo depthStencil{};
VkClearValue clearValue; VkPipelineRasterizationStateCreateInfo rasterizer{};"""
WEB_NAMES = """
const known = /^(enable|disable|depthMask|depthFunc|clearDepth|cullFace|frontFace|clear)$/;
const gl = new Proxy({}, { get: (_, name) => known.test(name) ? () => {} : 1 });
const [depthStencil, depthStencilAttachment, primitive] = [{}, {}, {}];
const renderer = { state: { buffers: { depth: { setClear() {} } } } };
"""


def output(command, **options):
    return subprocess.run(command, shell=True, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def check(scene, target, printed):
    projection, *view = np.array(printed.split(), float).reshape(-1, 4, 4).transpose(0, 2, 1)
    assert_same_picture(scene, TARGETS[target].api, projection, view[0] if view else frame_of(scene).view)


@pytest.fixture(scope="session")
def node_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("node")
    output("npm install --prefix . gl-matrix@3.4.4 three@0.188.0", cwd=folder)
    return folder


def test_c(scene):
    function, use = write_code(frame_of(scene), "c").split("// In your own function:")
    printing = 'for (int i = 0; i < 16; i++) printf("%.9g ", projection[i]);'
    Path("a.c").write_text(f"#include <stdio.h>\n{function}\nint main(void) {{{use}\n{printing} }}")
    check(scene, "c", output("gcc -std=c99 -Wall -Werror a.c -lm && ./a.out"))


def test_java(scene):
    main = 'public static void main(String[] a) { for (float f : new A().projection) System.out.print(f + " "); }'
    Path("A.java").write_text(f"class A {{\n{write_code(frame_of(scene), 'java')}\n{main} }}")
    check(scene, "java", output("java A.java"))


@pytest.mark.parametrize(
    ("target", "header", "names"),
    [("glm", "GLES2/gl2.h", ""), ("vulkan", "vulkan/vulkan.h", VULKAN_NAMES)],
    ids=["glm", "vulkan"],
)
def test_glm(scene, target, header, names):
    code = write_code(frame_of(scene), target)
    includes = "\n".join(
        [f"#include <{header}>", "#include <cstdio>", "#include <initializer_list>", *re.findall("#include.*", code)]
    )
    printing = 'for (auto m : {projection, view}) for (int i = 0; i < 16; i++) printf("%.9g ", m[i / 4][i % 4]);'
    Path("a.cpp").write_text(f"{includes}\nint main() {{ {names}\n{re.sub('#include.*', '', code)}\n{printing} }}")
    check(scene, target, output("g++ a.cpp -lGLESv2 && ./a.out"))


@pytest.mark.parametrize("target", ["webgl", "webgpu", "threejs"])
def test_javascript(scene, target, node_folder):
    printing = "console.log(...projection, ...view);"
    if target == "threejs":
        printing = """if ([material.depthFunc, material.side].includes(undefined)) throw Error("no such constant");
console.log(...camera.projectionMatrix.elements, ...camera.matrixWorldInverse.elements);"""
    (node_folder / "a.mjs").write_text(WEB_NAMES + write_code(frame_of(scene), target) + printing)
    check(scene, target, output("node a.mjs", cwd=node_folder))
