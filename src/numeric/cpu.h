/* Vector code, chosen at run time. */
#ifndef NLDP_NUMERIC_CPU_H
#define NLDP_NUMERIC_CPU_H

/* A function that is compiled into each of its callers, for the caller's processor. */
#define KERNEL static inline __attribute__((always_inline))

#ifdef __x86_64__
#define AVX2_CODE __attribute__((target("avx2")))
#define AVX512_CODE __attribute__((target("avx512vl")))
#else
#define AVX2_CODE
#endif

/* Stands for `static void name parameters`, before a body. The body is compiled twice, plainly and
 * for AVX2, and both give the same bits. `arguments` repeats the parameters' names. */
#define VECTORISED(name, parameters, arguments)                                                    \
    KERNEL void name##_body parameters;                                                            \
    AVX2_CODE static void name##_avx2 parameters                                                   \
    {                                                                                              \
        name##_body arguments;                                                                     \
    }                                                                                              \
    static void name parameters                                                                    \
    {                                                                                              \
        cpu_level() >= CPU_AVX2 ? name##_avx2 arguments : name##_body arguments;                   \
    }                                                                                              \
    KERNEL void name##_body parameters

enum cpu_level { CPU_PORTABLE, CPU_AVX2, CPU_AVX512, CPU_BEST = CPU_AVX512 };

/* It is CPU_PORTABLE until cpu_select says otherwise. */
enum cpu_level cpu_level(void);

/* Takes the best code that the processor can run, up to this level. Not while threads run. */
void cpu_select(enum cpu_level most);

#endif
