/* normals nldp|gsl COUNT: prints the seconds that one thread takes to draw so many normal variates,
 * with nldp's sampler or with GSL's ziggurat on the Mersenne Twister. */
#include "base/work.h"
#include "numeric/random.h"

#include <gsl/gsl_randist.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BATCH = 2048 };

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: normals nldp|gsl COUNT\n", stderr);
        return 2;
    }
    const bool peer = strcmp(argv[1], "gsl") == 0;
    const uint64_t count = strtoull(argv[2], NULL, 10);
    random_init();
    const struct random_key key = random_key_from_seed(1);
    gsl_rng *twister = gsl_rng_alloc(gsl_rng_mt19937);

    static double normals[BATCH];
    double sum = 0; /* printed, so that no draw is optimised away */
    const double began = clock_seconds();
    for (uint64_t first = 0; first < count; first += BATCH) {
        if (peer) {
            for (size_t i = 0; i < BATCH; i++) {
                normals[i] = gsl_ran_gaussian_ziggurat(twister, 1);
            }
        } else {
            random_normals(&key, 0, first, BATCH, normals);
        }
        sum += normals[first / BATCH % BATCH];
    }
    printf("%g %g\n", clock_seconds() - began, sum);
    gsl_rng_free(twister);
    return 0;
}
