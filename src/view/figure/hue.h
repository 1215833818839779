/* The colours of every picture, whether it is drawn by gnuplot or in character cells. */
#ifndef NLDP_VIEW_FIGURE_HUE_H
#define NLDP_VIEW_FIGURE_HUE_H

#include <stdbool.h>
#include <stddef.h>

/* The colours. Blue to sky follow Okabe and Ito's, which colour-blind readers can tell apart. The
 * rest follow Paul Tol's, and are there so that each learning method can have a colour of its own.
 * The paler ones are darkened, so that each has a contrast of at least 3 to 1 with a white page. A
 * terminal's background is not known, so its 256 colours have that contrast with black too. */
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

/* How many colours curves take in turn: those of Okabe and Ito. */
enum { HUES_FOR_CURVES = HUE_WINE - HUE_BLUE };

/* Returns the colour of curve number `index`, counted from 0. */
static inline enum hue hue_for_curve(size_t index)
{
    return (enum hue)(HUE_BLUE + index % HUES_FOR_CURVES);
}

/* Returns the colour of the class +1 if `positive` is set, and otherwise that of the class -1. */
static inline enum hue hue_of_class(bool positive)
{
    return positive ? HUE_SKY : HUE_ORANGE;
}

/* How to ask for a colour in a picture, and on terminals of 256 and of 8 colours. */
struct hue_codes {
    unsigned rgb;
    short of_256, of_8; /* a terminal's nearest colour; -1 is its default */
};

/* The codes of each hue. */
extern const struct hue_codes hue_codes[HUE_COUNT];

#endif
