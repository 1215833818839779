/* Choosing, while the program runs, between plain code and code for the processor's vector
 * instructions. One binary thus runs on every processor, and is fast on a new one. */
#ifndef NLDP_NUMERIC_CPU_H
#define NLDP_NUMERIC_CPU_H

/* A function that is compiled into each of its callers, for the caller's processor. */
#define INLINED static inline __attribute__((always_inline))

#ifdef __x86_64__
#define AVX2_CODE __attribute__((target("avx2")))
#define AVX512_CODE __attribute__((target("avx512vl")))
#else
#define AVX2_CODE
#endif

/* Stands for `static void name parameters`, before a function's body. The body is compiled twice,
 * plainly and for AVX2, and a call takes the version that cpu_level allows. Both give the same
 * bits. `arguments` repeats the names of the parameters. */
#define VECTORISED(name, parameters, arguments)                                                    \
    INLINED void name##_body parameters;                                                           \
    AVX2_CODE static void name##_avx2 parameters                                                   \
    {                                                                                              \
        name##_body arguments;                                                                     \
    }                                                                                              \
    static void name parameters                                                                    \
    {                                                                                              \
        if (cpu_level() >= CPU_AVX2) {                                                             \
            name##_avx2 arguments;                                                                 \
        } else {                                                                                   \
            name##_body arguments;                                                                 \
        }                                                                                          \
    }                                                                                              \
    INLINED void name##_body parameters

/* Sets of instructions, each of which includes those before it. */
enum cpu_level { CPU_PORTABLE, CPU_AVX2, CPU_AVX512, CPU_BEST = CPU_AVX512 };

/* Returns the set of instructions in use, which is CPU_PORTABLE until cpu_select is called. */
enum cpu_level cpu_level(void);

/* Selects the best set of instructions that the processor has, up to `most`. Do not call it while
 * other threads are working. */
void cpu_select(enum cpu_level most);

#endif
