"""The line that sets each part of the depth and cull state, in each API."""

from frustumlab.scene.state import State

_COMPARE_WORDS = {"lequal": "less equal", "gequal": "greater equal", "notequal": "not equal"}


def compare_words(state: State) -> list[str]:
    """The depth function as words, such as ["less", "equal"]."""
    return _COMPARE_WORDS.get(state.depth_func, state.depth_func).split()


def state_calls(state: State, api: str) -> dict[str, str]:
    """The API's code for each field of `[state]`, by the field's name."""
    fields = ("depth_bits", "depth_test", "depth_write", "depth_func", "clear_depth", "cull", "front_face")
    return dict(zip(fields, _APIS[api](state), strict=True))


def _opengl(state: State) -> list[str]:
    return [
        f"// Ask for {state.depth_bits} depth bits when you create the window or the framebuffer.",
        f"gl{'Enable' if state.depth_test else 'Disable'}(GL_DEPTH_TEST);",
        f"glDepthMask(GL_{str(state.depth_write).upper()});",
        f"glDepthFunc(GL_{state.depth_func.upper()});",
        f"glClearDepth({state.clear_depth!r});  // glClearDepthf in OpenGL ES",
        "glDisable(GL_CULL_FACE);"
        if state.cull == "none"
        else f"glEnable(GL_CULL_FACE);\nglCullFace(GL_{state.cull.upper()});",
        f"glFrontFace(GL_{state.front_face.upper()});",
    ]


def _vulkan_depth_format(bits: int) -> str:
    """Every device has the 16-bit format, but only one of the other two is sure to be there."""
    formats = {0: "UNDEFINED", 16: "D16_UNORM", 24: "X8_D24_UNORM_PACK32", 32: "D32_SFLOAT"}
    assignment = f"depthFormat = VK_FORMAT_{formats[bits]};"
    if bits < 24:
        return assignment
    other = formats[32 if bits == 24 else 24]
    return f"""{assignment}
VkFormatProperties depthProperties;
vkGetPhysicalDeviceFormatProperties(physicalDevice, depthFormat, &depthProperties);
if (!(depthProperties.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT))
    depthFormat = VK_FORMAT_{other};  // every device has one of the two"""


def _vulkan(state: State) -> list[str]:
    separator = "_" if state.depth_func == "notequal" else "_or_"
    compare = separator.join(compare_words(state)).upper()
    cull_mode = "NONE" if state.cull == "none" else f"{state.cull.upper()}_BIT"
    front_face = "COUNTER_CLOCKWISE" if state.front_face == "ccw" else "CLOCKWISE"
    return [
        _vulkan_depth_format(state.depth_bits),
        f"depthStencil.depthTestEnable = VK_{str(state.depth_test).upper()};",
        f"depthStencil.depthWriteEnable = VK_{str(state.depth_write).upper()};",
        f"depthStencil.depthCompareOp = VK_COMPARE_OP_{compare};",
        f"clearValue.depthStencil.depth = {state.clear_depth!r}f;",
        f"rasterizer.cullMode = VK_CULL_MODE_{cull_mode};",
        f"rasterizer.frontFace = VK_FRONT_FACE_{front_face};",
    ]


def _direct3d(state: State) -> list[str]:
    formats = {0: "UNKNOWN", 16: "D16_UNORM", 24: "D24_UNORM_S8_UINT", 32: "D32_FLOAT"}
    return [
        f"depthTexture.Format = DXGI_FORMAT_{formats[state.depth_bits]};",
        f"depthStencil.DepthEnable = {str(state.depth_test).upper()};",
        f"depthStencil.DepthWriteMask = D3D11_DEPTH_WRITE_MASK_{'ALL' if state.depth_write else 'ZERO'};",
        f"depthStencil.DepthFunc = D3D11_COMPARISON_{'_'.join(compare_words(state)).upper()};",
        f"context->ClearDepthStencilView(depthView, D3D11_CLEAR_DEPTH, {state.clear_depth!r}f, 0);",
        f"rasterizer.CullMode = D3D11_CULL_{state.cull.upper()};",
        f"rasterizer.FrontCounterClockwise = {str(state.front_face == 'ccw').upper()};",
    ]


def _compare_and_write(state: State) -> tuple[list[str], str]:
    """The compare words and the write flag for Metal and WebGPU, which have no switch for the depth test."""
    if not state.is_testing_depth:
        return ["always"], "false"
    return compare_words(state), str(state.depth_write).lower()


def _metal(state: State) -> list[str]:
    (first, *rest), write = _compare_and_write(state)
    formats = {
        0: "invalid",
        16: "depth16Unorm",
        24: "depth32Float  // Apple GPUs have no 24-bit format",
        32: "depth32Float",
    }
    compare = f"depthStencil.depthCompareFunction = .{first}{''.join(rest).title()}"
    return [
        f"pipeline.depthAttachmentPixelFormat = .{formats[state.depth_bits]}",
        compare,
        f"depthStencil.isDepthWriteEnabled = {write}",
        compare,
        f"renderPass.depthAttachment.clearDepth = {state.clear_depth!r}",
        f"encoder.setCullMode(.{state.cull})",
        f"encoder.setFrontFacing(.{'counterClockwise' if state.front_face == 'ccw' else 'clockwise'})",
    ]


def _webgpu(state: State) -> list[str]:
    words, write = _compare_and_write(state)
    formats = {16: "depth16unorm", 24: "depth24plus", 32: "depth32float"}
    compare = f'depthStencil.depthCompare = "{"-".join(words)}";'
    return [
        f'depthStencil.format = "{formats[state.depth_bits]}";'
        if state.depth_bits
        else "// No depth buffer: leave depthStencil out.",
        compare,
        f"depthStencil.depthWriteEnabled = {write};",
        compare,
        f"depthStencilAttachment.depthClearValue = {state.clear_depth!r};",
        f'primitive.cullMode = "{state.cull}";',
        f'primitive.frontFace = "{state.front_face}";',
    ]


_APIS = {"opengl": _opengl, "vulkan": _vulkan, "direct3d": _direct3d, "metal": _metal, "webgpu": _webgpu}
