/* Finding out what the processor can run. */
#include "numeric/cpu.h"

static enum cpu_level selected = CPU_PORTABLE;

enum cpu_level cpu_level(void)
{
    return selected;
}

static enum cpu_level best_level(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        return __builtin_cpu_supports("avx512vl") ? CPU_AVX512 : CPU_AVX2;
    }
#endif
    return CPU_PORTABLE;
}

void cpu_select(enum cpu_level most)
{
    selected = most < best_level() ? most : best_level();
}
