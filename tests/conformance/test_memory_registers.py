"""What AMDGPU's memory instructions read and write, where LLVM's descriptions are not the truth.

The kept halves, the sizes and the opcodes are those of AMD's pseudocode and machine-readable ISA.
"""

import pytest

from tests.support.instructions import Refusal, bundled

BUFFER = "off, s[4:7], s3"
IMAGE = "v20, s[8:15]"
SAMPLE = "v20, s[8:15], s[16:19]"
LINEAR = "dim:SQ_RSRC_IMG_1D"

# A processor, a line, and the vector registers that it reads and writes.
VECTORS = [
    # A result that is partly kept.
    ("gfx900", f"buffer_load_format_d16_x v1, {BUFFER}", "v1", "v1"),
    ("gfx900", f"buffer_load_format_d16_xy v1, {BUFFER}", "", "v1"),
    ("gfx900", f"buffer_load_format_d16_hi_x v1, {BUFFER}", "v1", "v1"),
    ("gfx810", f"buffer_load_format_d16_xyz v[1:2], {BUFFER}", "v1 v2", "v1 v2"),
    ("gfx803", f"buffer_load_format_d16_x v1, {BUFFER}", "", "v1"),
    ("gfx1200", f"tbuffer_load_d16_format_xyz v[1:2], {BUFFER}", "v1 v2", "v1 v2"),
    ("gfx1100", "global_load_d16_hi_b16 v1, v2, s[0:1]", "v1 v2", "v1"),
    ("gfx1100", f"image_load v1, {IMAGE} dmask:0x1 {LINEAR} d16", "v1 v20", "v1"),
    ("gfx1100", f"image_load v1, {IMAGE} dmask:0x5 {LINEAR} d16", "v20", "v1"),
    ("gfx1200", f"image_sample v[1:2], {SAMPLE} dmask:0x7 {LINEAR} d16", "v1 v2 v20", "v1 v2"),
    ("gfx1100", f"image_gather4 v[1:2], {SAMPLE} dmask:0x1 {LINEAR} d16", "v20", "v1 v2"),
    ("gfx1100", "ds_add_gs_reg_rtn v[1:2], v3 gds", "v1 v2 v3", "v1 v2"),
    ("gfx1200", "scratch_load_block v[0:31], off, s0", "v0-31", "v0-31"),
    # These are also the bytes of `image_sample off`, which returns nothing.
    ("gfx1100", f"image_sample v0, {SAMPLE} dmask:0x1 {LINEAR}", "v0 v20", "v0"),
    ("gfx1100", f"image_sample v1, {SAMPLE} dmask:0x1 {LINEAR}", "v20", "v1"),
    # The status of an access.
    ("gfx900", f"buffer_load_dword v[1:2], {BUFFER} tfe", "v1 v2", "v1 v2"),
    ("gfx900", f"buffer_load_dword v1, {BUFFER}", "", "v1"),
    ("gfx1200", f"image_load v[1:2], {IMAGE} dmask:0x1 {LINEAR} tfe", "v1 v2 v20", "v1 v2"),
    ("gfx1100", f"image_sample v[1:2], {SAMPLE} dmask:0x3 {LINEAR} lwe", "v1-3 v20", "v1-3"),
    ("gfx1100", f"image_sample v[1:2], {SAMPLE} dmask:0x1 {LINEAR} tfe lwe", "v1 v2 v20", "v1 v2"),
    ("gfx1100", f"image_sample v255, {SAMPLE} dmask:0x1 {LINEAR} lwe", "v20 v255", "v255"),
    ("gfx90a", "image_get_resinfo a2, v20, s[8:15] dmask:0x1 lwe", "a2 a3 v20", "a2 a3"),
    ("gfx1100", f"image_store v[1:2], {IMAGE} dmask:0x1 {LINEAR} tfe", "v1 v2 v20", "v1 v2"),
    ("gfx1100", f"image_store v1, {IMAGE} dmask:0x1 {LINEAR} glc", "v1 v20", ""),
    # Atomics that return into their data.
    ("gfx900", f"buffer_atomic_add v1, {BUFFER}", "v1", ""),
    ("gfx900", f"buffer_atomic_add v1, {BUFFER} glc", "v1", "v1"),
    ("gfx900", f"buffer_atomic_cmpswap v[1:2], {BUFFER}", "v1 v2", ""),
    ("gfx900", f"buffer_atomic_cmpswap v[1:2], {BUFFER} glc", "v1 v2", "v1"),
    ("gfx942", f"buffer_atomic_cmpswap_x2 a[0:3], {BUFFER} sc0", "a0-3", "a0 a1"),
    ("gfx1250", f"buffer_atomic_cmpswap_b32 v[2:3], {BUFFER} th:TH_ATOMIC_RETURN", "v2 v3", "v2"),
    ("gfx1100", f"image_atomic_add v1, {IMAGE} dmask:0x1 {LINEAR}", "v1 v20", ""),
    ("gfx1100", f"image_atomic_add v[1:2], {IMAGE} dmask:0x3 {LINEAR} glc", "v1 v2 v20", "v1 v2"),
    (
        "gfx1100",
        f"image_atomic_cmpswap v[1:4], {IMAGE} dmask:0xf {LINEAR} glc",
        "v1-4 v20",
        "v1 v2",
    ),
    (
        "gfx1200",
        f"image_atomic_cmpswap v[1:2], {IMAGE} dmask:0x3 {LINEAR} th:TH_ATOMIC_RETURN",
        *("v1 v2 v20", "v1"),
    ),
    # Before GFX10, the text shows only the start of an address.
    ("gfx900", f"image_load v1, {IMAGE} dmask:0x1", "v20-23", "v1"),
    ("gfx900", f"image_load v1, {IMAGE} dmask:0x1 a16", "v20 v21", "v1"),
    ("gfx803", f"image_sample v1, {SAMPLE} dmask:0x1", "v20-22", "v1"),
    ("gfx700", "image_sample_d v1, v[20:21], s[8:15], s[16:19] dmask:0x1", "v20-28", "v1"),
    ("gfx900", f"image_get_resinfo v1, {IMAGE} dmask:0x1", "v20", "v1"),
    ("gfx900", "image_load v1, v254, s[8:15] dmask:0x1", "v254 v255", "v1"),
    # Addresses that are updated.
    ("gfx1100", "ds_bvh_stack_rtn_b32 v1, v2, v3, v[4:7]", "v2-7", "v1 v2"),
    (
        "gfx1200",
        "image_bvh8_intersect_ray v[0:9], [v[10:11], v[12:13], v[14:16], v[17:19], v20], s[0:3]",
        *("v10-20", "v0-9 v14-19"),
    ),
]

# A processor, a line, and what it reads of m0, flat_scratch and mode.
UNNAMED = [
    ("gfx803", "ds_read_b32 v1, v2", "m0"),
    ("gfx803", "ds_bpermute_b32 v1, v2, v3", ""),
    ("gfx900", "ds_read_b32 v1, v2", ""),
    ("gfx942", "ds_write2_b32 v1, v2, v3", ""),
    ("gfx900", "ds_read_b32 v1, v2 gds", "m0"),
    ("gfx1100", "ds_store_2addr_b32 v1, v2, v3 gds", "m0"),
    ("gfx942", "ds_gws_barrier v2 gds", "m0"),
    ("gfx942", "ds_append v1", "m0"),
    ("gfx1200", "ds_load_addtid_b32 v1", "m0"),
    ("gfx803", "flat_load_dword v1, v[2:3]", "flat_scratch m0"),
    ("gfx900", "flat_load_dword v1, v[2:3]", "flat_scratch"),
    ("gfx900", "global_load_dword v[2:3], off lds", "m0"),
    ("gfx900", "scratch_load_dword v2, off lds", "flat_scratch m0"),
    ("gfx942", "scratch_load_lds_dword v2, off", "flat_scratch m0"),
    ("gfx900", f"buffer_load_dword {BUFFER} lds", "m0"),
    ("gfx900", "s_scratch_load_dword s0, s[2:3], s4", "flat_scratch"),
    ("gfx1100", "ds_min_f32 v1, v2", "mode"),
    ("gfx1100", "ds_min_u32 v1, v2", ""),
    ("gfx1100", "global_atomic_max_f32 v1, v2, s[0:1]", "mode"),
    ("gfx1200", "global_atomic_sub_clamp_u32 v1, v2, s[0:1]", ""),
    ("gfx1200", f"image_atomic_add_flt v1, {IMAGE} dmask:0x1 {LINEAR}", "mode"),
    ("gfx1200", "s_prefetch_data s[0:1], 0, s2, 1", "mode"),
]


def decoded(cpu, line):
    machine = bundled("amdgpu").on(cpu)
    [code] = machine.assemble([line])
    assert machine.decode([code]) != [None]
    return machine.python.decode(code)


def each_of(registers, files):
    return {
        f"{it.file.name}{it.first + n}"
        for it in registers
        if it.file.name in files
        for n in range(it.size)
    }


def spelt(text):
    """Return the registers of `v1 v4-7`."""
    runs = ((word[0], *map(int, word[1:].split("-"))) for word in text.split())
    return {f"{file}{n}" for file, *ends in runs for n in range(ends[0], ends[-1] + 1)}


@pytest.mark.parametrize(("cpu", "line", "reads", "writes"), VECTORS)
def test_vector_registers(cpu, line, reads, writes):
    found = decoded(cpu, line)
    assert each_of(found.reads, ("v", "a")) == spelt(reads)
    assert each_of(found.writes, ("v", "a")) == spelt(writes)


@pytest.mark.parametrize(("cpu", "line", "reads"), UNNAMED)
def test_registers_that_the_text_does_not_name(cpu, line, reads):
    found = {register.name for register in decoded(cpu, line).reads}
    assert found & {"m0", "flat_scratch", "mode"} == set(reads.split())


@pytest.mark.parametrize(
    ("line", "writes"),
    [
        ("s_atomic_add s8, s[0:1], 0x0", ""),
        ("s_atomic_add s8, s[0:1], 0x0 glc", "s8"),
        ("s_atomic_cmpswap s[8:9], s[0:1], 0x0", ""),
        ("s_buffer_atomic_cmpswap_x2 s[8:11], s[0:3], 0x0 glc", "s8 s9"),
    ],
)
def test_a_scalar_atomic_writes_what_it_returns(line, writes):
    found = decoded("gfx900", line)
    assert each_of(found.writes, ("s",)) == spelt(writes)
    assert each_of(found.reads, ("s",)) > spelt(writes) | {"s8"}


def test_a_buffer_store_with_tfe_may_write_its_status():
    machine = bundled("amdgpu").on("gfx900").python
    plain = machine.decode(machine.assemble(f"buffer_store_dword v1, {BUFFER}"))
    found = machine.decode(machine.encode(plain.mnemonic, {**plain.fields, "tfe": 1}))
    assert (plain.writes, each_of(found.writes, ("v",))) == ((), {"v1", "v2"})


def test_a_tensor_transfer_raises_the_count_that_its_wait_reads():
    transfer = decoded("gfx1250", "tensor_load_to_lds s[0:3], s[4:11]")
    assert [register.name for register in transfer.writes] == ["tensorcnt"]
    assert "tensorcnt" in [it.name for it in decoded("gfx1250", "s_wait_tensorcnt 0").reads]


@pytest.mark.parametrize(
    ("cpu", "line", "effects"),
    [
        ("gfx900", "exp mrt0 v0, v1, v2, v3 done", "STORE"),
        ("gfx1250", "global_prefetch_b8 v[0:1], off", "LOAD"),
        ("gfx1200", "s_prefetch_inst_pc_rel 0, s2, 1", "LOAD"),
        ("gfx900", "s_dcache_discard s[0:1], 0x0", "STORE"),
        ("gfx900", "ds_gws_barrier v1 gds", "BARRIER LOAD STORE"),
        ("gfx900", "ds_gws_sema_p gds", "BARRIER LOAD STORE"),
        ("gfx900", "ds_gws_init v1 gds", "BARRIER STORE"),
        ("gfx1250", "ds_atomic_async_barrier_arrive_b64 v1", "BARRIER LOAD STORE"),
        ("gfx1250", "ds_atomic_barrier_arrive_rtn_b64 v[0:1], v2, v[4:5]", "BARRIER LOAD STORE"),
        ("gfx1250", "ds_add_rtn_u64 v[0:1], v2, v[4:5]", "LOAD STORE"),
    ],
)
def test_effects(cpu, line, effects):
    assert sorted(effect.name for effect in decoded(cpu, line).effects) == effects.split()


@pytest.mark.parametrize(
    ("line", "opcode", "plain"),
    [
        ("global_load_lds_u8 v[2:3], off glc", 45, "global_load_u8 v0, v[2:3], off glc"),
        ("global_load_lds_b32 v2, s[4:5]", 49, "global_load_b32 v0, v2, s[4:5]"),
        ("global_load_lds_addtid_b32 s[4:5]", 42, "global_load_addtid_b32 v0, s[4:5]"),
        ("scratch_load_lds_i8 v2, s4 offset:8", 46, "scratch_load_i8 v0, v2, s4 offset:8"),
        (f"buffer_load_lds_u16 {BUFFER}", 47, f"buffer_load_u16 v0, {BUFFER}"),
        (f"buffer_load_lds_i16 {BUFFER}", 48, f"buffer_load_i16 v0, {BUFFER}"),
        (f"buffer_load_lds_format_x {BUFFER}", 50, f"buffer_load_format_x v0, {BUFFER}"),
    ],
)
def test_gfx11_has_loads_to_lds_only_on_request(line, opcode, plain):
    usual, asked = (bundled("amdgpu").on("gfx1150", it) for it in ("", "+gfx11-lds-loads"))
    word = int.from_bytes(usual.python.assemble(plain), "little")
    code = (word & ~(0x7F << 18) | opcode << 18).to_bytes(8, "little")
    assert (asked.assemble([line]), asked.texts([code])) == ([code], [line])
    found = asked.python.decode(code)
    assert "m0" in [register.name for register in found.reads]
    assert not found.writes
    assert usual.texts([code]) == [None]
    assert isinstance(usual.assemble([line])[0], Refusal)
