"""`write FOLDER` makes data files as other programs do; `show FILE` prints a .npy file."""

import ast
import struct
import sys
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path

CODES = {"f2": "e", "f4": "f", "f8": "d", "u1": "B", "u4": "I", "i4": "i", "i8": "q"}


def npy(kind: str, shape: Sequence[int], values: Sequence[float], fortran: bool = False) -> bytes:
    header = repr({"descr": kind, "fortran_order": fortran, "shape": tuple(shape)}).encode()
    data = struct.pack(f"{kind[0]}{len(values)}{CODES[kind[1:]]}", *values)
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header + data


def png(depth: int, color_type: int, row: Sequence[int], *chunks: tuple[bytes, bytes]) -> bytes:
    """A picture of two pixels, side by side."""
    pixels = b"\0" + struct.pack(f">{len(row)}{'H' if depth == 16 else 'B'}", *row)
    header = struct.pack(">IIBBBBB", 2, 1, depth, color_type, 0, 0, 0)
    parts = [(b"IHDR", header), *chunks, (b"IDAT", zlib.compress(pixels)), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        for name, data in parts
    )


def jpeg() -> bytes:
    """Two grey pixels of 192: one block, whose only coefficient is 8 * (192 - 128)."""
    one_code = b"\1" + bytes(15)
    segments = [
        (0xDB, b"\0" + b"\1" * 64),
        (0xC0, struct.pack(">BHHB", 8, 1, 2, 1) + b"\1\x11\0"),
        (0xC4, b"\0" + one_code + b"\x0a" + b"\x10" + one_code + b"\0"),
        (0xDA, b"\1\1\0\0\x3f\0"),
    ]
    header = b"".join(struct.pack(">BBH", 255, tag, len(data) + 2) + data for tag, data in segments)
    return b"\xff\xd8" + header + b"\x40\x0f\xff\xd9"


def write_archive(path: Path, method: int, arrays: dict[str, bytes]) -> None:
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, contents in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                member.write(contents)


def write(folder: Path) -> None:
    linear = (b"gAMA", struct.pack(">I", 100000))
    files = {
        "2x4.npy": npy("<f4", (2, 4), range(8)),
        "2x2x3.npy": npy("<f8", (2, 2, 3), range(12)),
        "2x2x2x2.npy": npy("<f4", (2, 2, 2, 2), range(16)),
        "fortran.npy": npy(">i4", (2, 4), [0, 4, 1, 5, 2, 6, 3, 7], fortran=True),
        "column.npy": npy("<f4", (4, 1), range(4)),
        "floats.npy": npy("<f4", (2,), [1.5, -2]),
        "doubles.npy": npy("<f8", (2,), [1.5, -2]),
        "integers.npy": npy("<i8", (2,), [300, -2]),
        "deep.png": png(16, 6, [1, 257, 30000, 20000, 65535, 0, 2, 0], linear),
        "linear.png": png(8, 0, [51, 102], linear),
        "palette.png": png(8, 3, [1, 0], (b"PLTE", bytes([1, 2, 3, 4, 5, 6])), (b"tRNS", b"\7")),
        "grey.jpg": jpeg(),
        "table.csv": b"1,2\n",
    }
    folder.mkdir(exist_ok=True)
    for name, contents in files.items():
        (folder / name).write_bytes(contents)
    write_archive(folder / "one.npz", zipfile.ZIP_STORED, {"arr_0": files["floats.npy"]})
    arrays = {"quads": files["2x4.npy"], "other": files["column.npy"]}
    write_archive(folder / "two.npz", zipfile.ZIP_DEFLATED, arrays)
    (folder / "short.npz").write_bytes((folder / "two.npz").read_bytes()[:-30])
    (folder / "short.png").write_bytes(files["deep.png"][:-24])
    (folder / "short.jpg").write_bytes(files["grey.jpg"][:-4])


def show(path: Path) -> None:
    text, _, data = path.read_bytes()[10:].partition(b"\n")
    header = ast.literal_eval(text.decode())
    values = [value for (value,) in struct.iter_unpack(CODES[header["descr"][1:]], data)]
    print(header["descr"], header["shape"], *(f"{value:g}" for value in values))


if __name__ == "__main__":
    {"write": write, "show": show}[sys.argv[1]](Path(sys.argv[2]))
