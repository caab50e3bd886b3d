"""Compiles and runs the generated C, C++, Java and JavaScript with the real libraries.

Each target's code for all the scenes goes into one program, which prints a line of numbers for each scene.
"""

import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

from code_scenes import SCENES, assert_same_picture
from frustumlab.codegen import TARGETS, write_code
from frustumlab.codegen.state_calls import state_calls
from frustumlab.scene.state import State
from helpers import ROOT, camera_of, frame_of
from tools import require, require_headers, require_programs

NODE_FOLDER = ROOT / ".venv" / "node"  # scripts/start.py installs the npm packages there
VULKAN_NAMES = """VkFormat depthFormat; VkPipelineDepthStencilStateCreateInfo depthStencil{};
VkClearValue clearValue; VkPipelineRasterizationStateCreateInfo rasterizer{}; VkPhysicalDevice physicalDevice{};"""
# A stand-in for the driver: a device whose depth formats are D16 and one other.
VULKAN_DEVICE = """
void vkGetPhysicalDeviceFormatProperties(VkPhysicalDevice, VkFormat format, VkFormatProperties *out) {
    *out = {};
    if (format == VK_FORMAT_D16_UNORM || format == OTHER_FORMAT)
        out->optimalTilingFeatures = VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT;
}"""
WEB_NAMES = """
const known = /^(enable|disable|depthMask|depthFunc|clearDepth|cullFace|frontFace|clear)$/;
const gl = new Proxy({}, { get: (_, name) => known.test(name) ? () => {} : 1 });
const [depthStencil, depthStencilAttachment, primitive] = [{}, {}, {}];
const renderer = { state: { buffers: { depth: { setClear() {} } } } };
"""


def output_of(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def code_for_each_scene(target):
    return [write_code(frame_of(scene).shown_pass, target) for scene in SCENES.values()]


def joined(codes, top_level, printing):
    """What matches `top_level`, once, and then the rest of each code as a block that ends by printing."""
    preamble = dict.fromkeys(text for code in codes for text in re.findall(top_level, code))
    blocks = [f"{{\n{re.sub(top_level, '', code)}\n{printing}\n}}" for code in codes]
    return "\n".join(preamble), "\n".join(blocks)


def assert_each_line_gives_its_scene(target, printed):
    """A line holds the projection column by column, and then the view if the target makes one."""
    for (name, scene), line in zip(SCENES.items(), printed.splitlines(), strict=True):
        matrices = np.array(line.split(), float).reshape(-1, 4, 4).transpose(0, 2, 1)
        view = matrices[1] if len(matrices) == 2 else camera_of(scene).view
        assert_same_picture(scene, TARGETS[target].api, matrices[0], view, f"in the scene {name}")


def test_c():
    require_programs("gcc")
    printing = 'for (int i = 0; i < 16; i++) printf("%.9g ", projection[i]);\nputs("");'
    function, blocks = joined(code_for_each_scene("c"), r"(?s)\A.*// In your own function:", printing)
    Path("main.c").write_text(f"#include <stdio.h>\n{function}\nint main(void) {{\n{blocks}\n}}")
    output_of("gcc", "-std=c99", "-Wall", "-Werror", "main.c", "-lm", "-o", "main")
    assert_each_line_gives_its_scene("c", output_of(Path("main").absolute()))


def test_java():
    require_programs("javac", "java")
    classes = [f"class Scene{index} {{\n{code}\n}}" for index, code in enumerate(code_for_each_scene("java"))]
    calls = " ".join(f"print(new Scene{index}().projection);" for index in range(len(classes)))
    main = f"""class Main {{
        static void print(float[] cells) {{ for (float f : cells) System.out.print(f + " "); System.out.println(); }}
        public static void main(String[] arguments) {{ {calls} }}
    }}"""
    Path("Main.java").write_text("\n".join([main, *classes]))
    assert_each_line_gives_its_scene("java", output_of("java", "Main.java"))


@pytest.mark.parametrize(
    ("target", "header", "names", "options"),
    [
        ("glm", "GLES2/gl2.h", "", ["-lGLESv2"]),
        ("glm", "GL/gl.h", "", ["-lGL"]),  # it declares no function after OpenGL 1.3
        ("vulkan", "vulkan/vulkan.h", VULKAN_NAMES, ["-DOTHER_FORMAT=VK_FORMAT_D32_SFLOAT"]),
    ],
    ids=["glm-es", "glm-desktop", "vulkan"],
)
def test_glm(target, header, names, options):
    require_programs("g++")
    require_headers("glm/glm.hpp", header)
    printing = 'for (auto m : {projection, view}) for (int i = 0; i < 16; i++) printf("%.9g ", m[i / 4][i % 4]);'
    includes, blocks = joined(code_for_each_scene(target), "#include.*", f'{printing} puts("");')
    own_includes = f"#include <{header}>\n#include <cstdio>\n#include <initializer_list>"
    if target == "vulkan":
        includes += f"\n{VULKAN_DEVICE}"
    Path("main.cpp").write_text(f"{own_includes}\n{includes}\nint main() {{ {names}\n{blocks}\n}}")
    output_of("g++", "-std=c++17", "main.cpp", *options, "-o", "main")
    assert_each_line_gives_its_scene(target, output_of(Path("main").absolute()))


@pytest.mark.parametrize("only", ["VK_FORMAT_D32_SFLOAT", "VK_FORMAT_X8_D24_UNORM_PACK32"])
def test_vulkan_code_picks_a_depth_format_that_the_device_has(only):
    require_programs("g++")
    require_headers("vulkan/vulkan.h")
    codes = [state_calls(State(depth_bits=bits), "vulkan")["depth_bits"] for bits in (24, 32)]
    blocks = "".join(f'{{\n{code}\nprintf("%d", depthFormat == {only});\n}}' for code in codes)
    includes = "#include <vulkan/vulkan.h>\n#include <cstdio>"
    Path("main.cpp").write_text(f"{includes}\n{VULKAN_DEVICE}\nint main() {{ {VULKAN_NAMES}\n{blocks} }}")
    output_of("g++", f"-DOTHER_FORMAT={only}", "main.cpp", "-o", "main")
    assert output_of(Path("main").absolute()) == "11"


@pytest.mark.parametrize(("target", "package"), [("webgl", "gl-matrix"), ("webgpu", "gl-matrix"), ("threejs", "three")])
def test_javascript(target, package):
    require_programs("node")
    require((NODE_FOLDER / "node_modules" / package).is_dir(), f"the npm package {package}")
    printing = 'console.log([...projection, ...view].join(" "));'
    if target == "threejs":
        printing = """if ([material.depthFunc, material.side].includes(undefined)) throw Error("no such constant");
console.log([...camera.projectionMatrix.elements, ...camera.matrixWorldInverse.elements].join(" "));"""
    imports, blocks = joined(code_for_each_scene(target), "(?m)^import .*", printing)
    printed = output_of("node", "--input-type=module", input=imports + WEB_NAMES + blocks, cwd=NODE_FOLDER)
    assert_each_line_gives_its_scene(target, printed)
