/* The slides of a running lesson: where its waits are, and a copy of what each slide showed. */
#ifndef NLDP_HELP_DECK_H
#define NLDP_HELP_DECK_H

#include "lang/session/state.h"

/* One slide that has been shown. */
struct slide {
    size_t number;       /* the place of its wait in the lesson's text, from 1 */
    struct text output;  /* the bytes that the terminal got */
    struct text picture; /* what the plot window held, for window_redraw; may be empty */
};

/* How the reader has left the prompt that a lesson opened. */
enum leaving { LEAVING_PROGRAM, LEAVING_RESUME, LEAVING_STOP };

/* A running lesson. It starts as {0} but for its path, and ends in deck_free. */
struct deck {
    const char *path; /* borrowed */
    struct wait_place *waits;
    size_t wait_count;
    size_t total; /* of the slides in the lesson's text */
    struct slide *shown;
    size_t shown_count;
    struct slide present; /* the slide that is being printed */
    bool at_prompt;       /* the lesson is waiting for its prompt to close */
    enum leaving leaving;
};

/* Reads the lesson without running it, to find its waits. A wait inside a loop counts once. */
void deck_survey(struct deck *deck, struct session *session);

/* Completes the present slide, which waits at `statement`. A wait in a file that the lesson has
 * sourced keeps the number of the slide before it. */
void deck_arrive(struct deck *deck, const struct statement *statement);

/* Adds the present slide to those that have been shown, and starts an empty one. */
void deck_turn(struct deck *deck);

/* The slide that lies `back` slides before the present one. It stays the deck's. */
const struct slide *deck_slide(const struct deck *deck, size_t back);

/* Frees all that `deck` holds. */
void deck_free(struct deck *deck);

#endif
