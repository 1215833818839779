/* The colours of every picture, whether it is drawn by gnuplot or in character cells. */
#ifndef NLDP_VIEW_FIGURE_HUE_H
#define NLDP_VIEW_FIGURE_HUE_H

#include <stddef.h>

/* The first colours are Okabe and Ito's, which colour-blind readers can tell apart. The rest, after
 * Paul Tol's, are for methods, which each keep one. */
enum hue {
    HUE_INK, /* the colour of text */
    HUE_GREY,
    HUE_BLUE,
    HUE_VERMILION,
    HUE_GREEN,
    HUE_PURPLE,
    HUE_ORANGE,
    HUE_SKY,
    HUE_WINE,
    HUE_INDIGO,
    HUE_OLIVE,
    HUE_TEAL,
    HUE_BROWN,
    HUE_VIOLET,
    HUE_COUNT,
};

enum { HUES_FOR_CURVES = HUE_WINE - HUE_BLUE };

/* The colour of curve number `index`, from 0. */
static inline enum hue hue_for_curve(size_t index)
{
    return (enum hue)(HUE_BLUE + index % HUES_FOR_CURVES);
}

struct hue_codes {
    unsigned rgb;
    short of_256, of_8; /* a terminal's nearest colour; -1 is its default */
};

extern const struct hue_codes hue_codes[HUE_COUNT];

#endif
