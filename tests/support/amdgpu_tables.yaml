# AMDGPU's tables without its instruction set, which takes five times as long to build.
package: amdgpu
include: [amdgpu]
instruction_set: {name: amdgpu, when: false}
