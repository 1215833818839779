/* The kernel that turns random words into standard normal variates. */
#ifndef NLDP_NUMERIC_BOXMULLER_H
#define NLDP_NUMERIC_BOXMULLER_H

#include <stddef.h>
#include <stdint.h>

enum { BOXMULLER_GROUP = 16 };

/* Turns `count` random `words` into as many standard normal variates, in `normals`. `count` must be
 * a multiple of BOXMULLER_GROUP. */
void boxmuller(const uint32_t *words, size_t count, double *normals);

#endif
