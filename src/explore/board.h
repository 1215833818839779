/* The board: all that is on the screen of `explore`, and what the keys do to it. */
#ifndef NLDP_EXPLORE_BOARD_H
#define NLDP_EXPLORE_BOARD_H

#include "explore/curve.h"
#include "explore/scene.h"
#include "view/text/canvas.h"

/* Whether the user wants to leave, and how. */
enum parting { PARTING_NOT_YET, PARTING_KEEP, PARTING_LEAVE };

/* The state of the screen. It borrows the scene, and owns the picture. */
struct board {
    const struct scene *scene;
    struct position position; /* where the user has put the knobs */
    size_t chosen;            /* the knob that the arrows turn, as a place in scene->shown */
    size_t turns;             /* counts the changes of `position` */

    struct picture picture;   /* the last that succeeded, which stays until the next is ready */
    struct position pictured; /* the position of that picture */
    bool has_picture;
    size_t answered;      /* the value of `turns` that the last picture or failure was for */
    struct error failure; /* why `position` has no picture; its kind is ERROR_NONE if it has */
    struct curve curve;
    size_t reruns; /* that have been added to the picture */
    bool resting;  /* the reruns and the curve are complete */

    double turned_at;  /* when `position` last changed, by clock_seconds */
    char work[96];     /* what is being computed for the picture */
    double work_share; /* how much of that is done */

    size_t page;     /* of the explanation that is shown, from 1; or 0 if none is */
    bool more_pages; /* the explanation goes on after the page that was drawn last */

    bool typing;
    char typed[KNOB_WORD_BYTES];
    struct error slip; /* what was wrong with a typed value, until the next key */
    enum parting parting;
};

/* The keys that are not one byte. */
enum board_key { KEY_ARROW_UP = 256, KEY_ARROW_DOWN, KEY_ARROW_RIGHT, KEY_ARROW_LEFT, KEY_OTHER };

enum { KEY_ESCAPE = 27 };

/* Does what `key` asks, which is a byte or an enum board_key. */
void board_press(struct board *board, int key);

/* Makes the board's curve follow the chosen knob. */
void board_aim_curve(struct board *board);

/* Draws the whole screen on `canvas`, and notes in `board` whether an explanation has more pages.
 */
void board_draw(struct board *board, struct canvas *canvas);

/* Draws the panels of `picture` side by side in `box`, each under its heading. */
void board_draw_panels(const struct picture *picture, struct canvas *canvas, struct box box);

#endif
