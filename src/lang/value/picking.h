/* The functions that pick items out of a list, or rows out of a matrix. */
#ifndef NLDP_LANG_VALUE_PICKING_H
#define NLDP_LANG_VALUE_PICKING_H

#include "lang/value/builtin.h"
#include "lang/value/draws.h"

/* The bodies of argmax, argmin, unique, choice and shuffle, which the table in functions.c
 * describes. */
function_body call_argmax, call_argmin, call_unique;
draw_body draw_choice, draw_shuffle;

#endif
