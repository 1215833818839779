/* Vector code, chosen at run time. A kernel's body is written once, as a KERNEL function, and
 * compiled twice: plainly, and inside an AVX2_CODE wrapper. Both give the same bits. */
#ifndef NLDP_NUMERIC_CPU_H
#define NLDP_NUMERIC_CPU_H

#include <stdbool.h>

#define KERNEL static inline __attribute__((always_inline))

#ifdef __x86_64__
#define AVX2_CODE __attribute__((target("avx2")))
#else
#define AVX2_CODE
#endif

/* Whether to call the AVX2_CODE wrappers. It is false until cpu_select says otherwise. */
bool cpu_uses_avx2(void);

/* Takes the best code that the processor can run, or the portable code. Not while threads run. */
void cpu_select(bool portable);

#endif
