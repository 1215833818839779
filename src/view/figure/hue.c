/* The codes of the colours. */
#include "view/figure/hue.h"

const struct hue_codes hue_codes[HUE_COUNT] = {
    [HUE_INK] = {0x000000, -1, -1},    [HUE_GREY] = {0x707070, 244, -1},
    [HUE_BLUE] = {0x0072B2, 32, 6},    [HUE_VERMILION] = {0xD55E00, 166, 1},
    [HUE_GREEN] = {0x009E73, 36, 2},   [HUE_PURPLE] = {0xCC79A7, 175, 5},
    [HUE_ORANGE] = {0xE69F00, 214, 3}, [HUE_SKY] = {0x56B4E9, 74, 4},
    [HUE_WINE] = {0x882255, 125, 1},   [HUE_INDIGO] = {0x332288, 62, 4},
    [HUE_OLIVE] = {0x999933, 142, 3},  [HUE_TEAL] = {0x44AA99, 73, 6},
    [HUE_BROWN] = {0x8C5A2B, 94, 3},   [HUE_VIOLET] = {0xAA4499, 133, 5},
};
