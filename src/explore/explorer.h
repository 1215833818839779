/* Exploring a scene on the full screen, or drawing it once. */
#ifndef NLDP_EXPLORE_EXPLORER_H
#define NLDP_EXPLORE_EXPLORER_H

#include "explore/board.h"

/* Lets the user turn the knobs of `board` on the screen, which is open, until board->parting says
 * how they left. The board must have its scene and its position. After PARTING_KEEP, its picture is
 * that of its position. The caller frees the picture. Fails on Ctrl-C, and if the commands fail
 * before any knob has been turned. */
MUST_CHECK bool explorer_run(struct board *board, struct session *session, struct error *err);

/* Prints the knobs of `scene` at the start and their picture, and records both for a handout. */
MUST_CHECK bool explorer_draw_once(const struct scene *scene, struct session *session,
                                   struct error *err);

/* Prints the captions of `picture`, and the headings of panels that are alike. */
void explorer_print_findings(const struct picture *picture, struct printer *out);

#endif
