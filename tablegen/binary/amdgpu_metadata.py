"""The metadata of an AMDGPU code object, for HSA and PAL. In any other shape it says nothing."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tablegen import limits
from tablegen.binary.abi import Kernel
from tablegen.binary.damage import DamageError, EntryBudget, name_of

_Map = Mapping[object, Any]
_KEYS = (".wavefront_size", ".sgpr_count", ".vgpr_count", ".agpr_count")
_HSA_KEYS = (*_KEYS, ".group_segment_fixed_size", ".private_segment_fixed_size")
_PAL_KEYS = (*_KEYS, ".lds_size", ".scratch_memory_size")
# Before version 3, PAL has the wave size of each stage as a register and a bit that is set for 32.
_WAVE32_BITS = {".cs": (0x2E00, 15), ".ps": (0xA1B6, 15), ".hs": (0xA2D5, 21)}
_WAVE32_BITS |= {".gs": (0xA2D5, 22), ".vs": (0xA2D5, 23)}


def read_metadata(data: memoryview) -> tuple[str, dict[str, Kernel]]:
    """Return the target that it names, if any, and its kernels by name."""
    metadata = _unpacked(data)
    kernels = {
        _text(entry.get(".symbol")).removesuffix(".kd"): _kernel(entry, _HSA_KEYS)
        for entry in _maps(metadata.get("amdhsa.kernels"))
    }
    for pipeline in _maps(metadata.get("amdpal.pipelines")):
        kernels.update(_stages(pipeline))
    return _text(metadata.get("amdhsa.target")), kernels


def _unpacked(data: memoryview) -> _Map:
    import msgpack

    allowance = EntryBudget(0)

    def counted(container: object) -> object:
        allowance.spend(1)
        return container

    if len(data) > limits.METADATA_BYTES:
        raise DamageError(f"its metadata has more than {limits.METADATA_BYTES:,} bytes")
    options = {"strict_map_key": False, "unicode_errors": "backslashreplace"}
    try:
        found = msgpack.unpackb(data, list_hook=counted, object_hook=counted, **options)
    except DamageError:
        raise
    except (ValueError, TypeError, OverflowError, msgpack.UnpackException):
        found = None
    if not isinstance(found, dict):
        raise DamageError("its metadata is no map in MessagePack")
    return found


def _stages(pipeline: _Map) -> Iterator[tuple[str, Kernel]]:
    stages, registers = _map(pipeline.get(".hardware_stages")), _map(pipeline.get(".registers"))
    for name, stage in ((name, _map(stage)) for name, stage in stages.items()):
        kernel = _kernel(stage, _PAL_KEYS)
        if registers and name in _WAVE32_BITS and kernel.wave_size is None:
            number, bit = _WAVE32_BITS[str(name)]
            is_narrow = (_number(registers, number) or 0) >> bit & 1
            kernel = kernel._replace(wave_size=32 if is_narrow else 64)
        yield _text(stage.get(".entry_point_symbol") or stage.get(".entry_point")), kernel


def _map(value: object) -> _Map:
    return value if isinstance(value, dict) else {}


def _maps(value: object) -> list[_Map]:
    return list(map(_map, value)) if isinstance(value, list) else []


def _text(value: object) -> str:
    return name_of(value.encode()) if isinstance(value, str) else ""


def _number(entry: _Map, key: object) -> int | None:
    return entry[key] if type(entry.get(key)) is int else None


def _kernel(entry: _Map, keys: Sequence[str]) -> Kernel:
    return Kernel(*(_number(entry, key) for key in keys))
