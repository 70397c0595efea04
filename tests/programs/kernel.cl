#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void reduce(global float *data, global half *halves, global double *wide, int count) {
  local float shared[64];
  int i = __builtin_amdgcn_workitem_id_x();
  float sum = 0;
  for (int at = i; at < count; at += 64)
    sum += data[at] * 0.3f + (float)halves[at];
  shared[i] = sum;
  for (int step = 32; step; step /= 2) {
    __builtin_amdgcn_s_barrier();
    if (i < step)
      shared[i] += __builtin_fabsf(shared[i + step]);
  }
  halves[i] = halves[i + 1] * halves[i + 2] + (half)2.5f;
  if (!i)
    wide[__builtin_amdgcn_workgroup_id_x()] = shared[0] / wide[1] + 42.0;
}
