"""Compiles shaders to WGSL and runs them under wgpu.

Each shader includes Execution/Language/Inputs/expect.slangh, and must leave 0,0,1 in `outcome`.
Word i of any other buffer holds the float i, unless `--zeros` is given. A texture has two by two
texels, and two layers if it can; texel i, counting through the layers, has i + 1 in each channel,
or a depth of (i + 1) / 10. Samplers are linear, and compare by "less".
"""

import argparse
import re
import subprocess
import sys
from array import array

import wgpu

BUFFER_WORDS = 256
DECLARATION = re.compile(r"@group\((\d+)\) @binding\((\d+)\) var(<[^>]*>)?\s+(\w+):\s+([^;]*);")
Usage = wgpu.TextureUsage


def open_device():
    adapters = wgpu.gpu.enumerate_adapters_sync()
    adapter = next(a for a in adapters if a.info["backend_type"] == "Vulkan")
    wanted = {"shader-f16", "clip-distances", "dual-source-blending", "primitive-index"}
    return adapter.request_device_sync(required_features=sorted(wanted & set(adapter.features)))


def make_texture(device, spelling):
    shape = re.search(r"2d_array|2d|3d", spelling)[0]
    size = (2, 2, 1 if shape == "2d" else 2)
    texels = range(1, 4 * size[2] + 1)
    form, usage = "rgba8unorm", Usage.TEXTURE_BINDING
    data = bytes(value for value in texels for _ in range(4))
    if "depth" in spelling:
        form, data = "depth16unorm", array("H", (65535 * value // 10 for value in texels))
    elif "storage" in spelling:
        form, usage = re.search(r"<(\w+)", spelling)[1], Usage.STORAGE_BINDING
        data = array("f", texels)
    texture = device.create_texture(
        size=size, format=form, usage=usage | Usage.COPY_DST, dimension=shape[:2]
    )
    layout = {"bytes_per_row": memoryview(data).nbytes // (2 * size[2]), "rows_per_image": 2}
    device.queue.write_texture({"texture": texture}, data, layout, size)
    return texture.create_view(dimension=shape.replace("_", "-"))


def bind(device, code, pipeline, zeros):
    """Returns the bind groups by their numbers, and the buffers by their names."""
    entries, buffers = {}, {}
    for group, binding, space, name, spelling in DECLARATION.findall(code):
        if space:
            is_zero = zeros or name == "outcome"
            data = array("f", [0] * BUFFER_WORDS if is_zero else range(BUFFER_WORDS))
            buffers[name] = device.create_buffer_with_data(
                data=data, usage="STORAGE|UNIFORM|COPY_SRC"
            )
            resource = {"buffer": buffers[name]}
        elif spelling.startswith("sampler"):
            compare = None if spelling == "sampler" else "less"
            resource = device.create_sampler(
                min_filter="linear", mag_filter="linear", compare=compare
            )
        else:
            resource = make_texture(device, spelling)
        entries.setdefault(int(group), []).append({"binding": int(binding), "resource": resource})
    groups = {
        number: device.create_bind_group(layout=pipeline.get_bind_group_layout(number), entries=own)
        for number, own in entries.items()
    }
    return groups, buffers


def compute(device, code, zeros):
    module = device.create_shader_module(code=code)
    pipeline = device.create_compute_pipeline(layout="auto", compute={"module": module})
    groups, buffers = bind(device, code, pipeline, zeros)
    encoder = device.create_command_encoder()
    commands = encoder.begin_compute_pass()
    commands.set_pipeline(pipeline)
    for number, group in groups.items():
        commands.set_bind_group(number, group)
    commands.dispatch_workgroups(1)
    commands.end()
    device.queue.submit([encoder.finish()])
    return device.queue.read_buffer(buffers["outcome"]).cast("f")[:3].tolist()


def draw(device, code):
    """Draws one triangle over two by two pixels, and returns their channels."""
    module = device.create_shader_module(code=code)
    pipeline = device.create_render_pipeline(
        layout="auto",
        vertex={"module": module},
        fragment={"module": module, "targets": [{"format": "rgba32float"}]},
    )
    target = device.create_texture(
        size=(2, 2, 1), format="rgba32float", usage=Usage.RENDER_ATTACHMENT | Usage.COPY_SRC
    )
    encoder = device.create_command_encoder()
    commands = encoder.begin_render_pass(
        color_attachments=[{"view": target.create_view(), "load_op": "clear", "store_op": "store"}]
    )
    commands.set_pipeline(pipeline)
    for number, group in bind(device, code, pipeline, zeros=False)[0].items():
        commands.set_bind_group(number, group)
    commands.draw(3)
    commands.end()
    device.queue.submit([encoder.finish()])
    pixels = device.queue.read_texture({"texture": target}, {"bytes_per_row": 32}, (2, 2, 1))
    return pixels.cast("f").tolist()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shaders", nargs="+")
    parser.add_argument("--flags", default="", help="for shader-translate")
    parser.add_argument("--zeros", action="store_true", help="start every buffer as zeros")
    parser.add_argument("--draw", action="store_true", help="print what the stages draw")
    parser.add_argument("--validate", action="store_true", help="only create the modules")
    options = parser.parse_args()
    device, failed = open_device(), False
    for shader in options.shaders:
        command = ["shader-translate", shader, "-target", "wgsl", *options.flags.split()]
        if not options.draw and not options.validate:
            command += ["-entry", "main", "-stage", "compute"]
        code = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
        if options.validate:
            device.create_shader_module(code=code, label=shader)
        elif options.draw:
            pixels = draw(device, code)
            for start in range(0, len(pixels), 4):
                print(*(f"{round(value, 3):g}" for value in pixels[start : start + 4]))
        elif (outcome := compute(device, code, options.zeros)) != [0, 0, 1]:
            print(f"{shader}:{outcome[0]:g}: found {outcome[1]}", file=sys.stderr)
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
