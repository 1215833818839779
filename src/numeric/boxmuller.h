/* The kernel that turns random words into standard normal variates. */
#ifndef NLDP_NUMERIC_BOXMULLER_H
#define NLDP_NUMERIC_BOXMULLER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A group has the words for the radii of eight pairs, and then those for their angles. It gives the
 * pairs' first variates, and then their second ones. */
enum { BOXMULLER_PAIRS = 8, BOXMULLER_GROUP = 2 * BOXMULLER_PAIRS };

/* A radius word below this is in the far tail: one pair in 32,768, with a radius above 4.56. There
 * the radii of neighbouring words are over 3e-6 apart, and at the very end 0.17. */
enum { BOXMULLER_FAR = 1 << 17 };

/* Turns `count` random `words` into as many standard normal variates, in `normals`. `count` must be
 * a multiple of BOXMULLER_GROUP. Returns whether any pair is in the far tail. */
bool boxmuller(const uint32_t *words, size_t count, double *normals);

/* Two independent standard normals. */
struct normal_pair {
    double x, y;
};

/* Returns the pair that boxmuller makes of `radius_word` and `angle_word`, in double precision.
 * Each word stands for a small interval, of which boxmuller takes the middle. Here `radius_place`
 * and `angle_place`, which are strictly between 0 and 1, say where in those intervals to be. */
struct normal_pair boxmuller_precise(uint32_t radius_word, double radius_place, uint32_t angle_word,
                                     double angle_place);

#endif
