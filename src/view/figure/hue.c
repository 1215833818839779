/* The codes of the colours. */
#include "view/figure/hue.h"

const struct hue_codes hue_codes[HUE_COUNT] = {
    [HUE_INK] = {0x000000, -1, -1},    [HUE_GREY] = {0x707070, 244, -1},
    [HUE_BLUE] = {0x0072B2, 27, 6},    [HUE_VERMILION] = {0xD55E00, 166, 1},
    [HUE_GREEN] = {0x009E73, 29, 2},   [HUE_PURPLE] = {0xCC79A7, 169, 5},
    [HUE_ORANGE] = {0xC28400, 136, 3}, [HUE_SKY] = {0x3A9AD0, 32, 4},
    [HUE_WINE] = {0x882255, 161, 1},   [HUE_INDIGO] = {0x332288, 62, 4},
    [HUE_OLIVE] = {0x8F8F2B, 64, 3},   [HUE_TEAL] = {0x2F9685, 30, 6},
    [HUE_BROWN] = {0x8C5A2B, 95, 3},   [HUE_VIOLET] = {0xAA4499, 134, 5},
};
