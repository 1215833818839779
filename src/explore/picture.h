/* A picture: what one run of a scene's commands gives to show. It refers to nothing in the session
 * that ran them, and so outlives that session. */
#ifndef NLDP_EXPLORE_PICTURE_H
#define NLDP_EXPLORE_PICTURE_H

#include "view/figure/figure.h"

enum { MOST_PANELS = 6, MOST_READINGS = 16, MOST_CAPTIONS = 8 };

/* How the curves of a rerun are named and drawn. */
#define LABEL_OF_RERUN "reruns"
static const struct series_look LOOK_OF_RERUN = {STYLE_LINES, HUE_GREY, .thin = true,
                                                 .unbounded = true};

/* One number of a picture, such as a learner's error. The curve follows it as a knob turns. */
struct reading {
    char label[64];
    char chart[64]; /* the name of its vertical axis; readings with one name share a chart */
    double value;
    struct series_look look; /* a thin one is a bound, which is there for reference */
    const char *verdict;     /* for the measurement of a claim, one of verdict_names; else NULL */
    double least, most;      /* over the reruns, or NaN before the first */
};

/* A line of text above the panels: a few words in colour, and then a sentence. */
struct caption {
    char lead[80], rest[400];
    enum hue hue;
};

/* A picture starts as {0}, and owns its figures. */
struct picture {
    struct figure panels[MOST_PANELS]; /* settled; the title of each is its heading */
    enum hue heading_hues[MOST_PANELS];
    size_t panel_count;
    bool panels_spare; /* the curve says more than the panels, and so takes their place */
    bool still;        /* it is drawn once, and gets no reruns */
    bool panels_alike; /* they show the same rows, and so share one key */

    struct reading readings[MOST_READINGS];
    size_t reading_count;
    struct caption captions[MOST_CAPTIONS];
    size_t caption_count;

    bool spends; /* its commands would spend the budget of the user's own data */
};

/* Moves the settled `figure` into `picture` as its last panel, and leaves `figure` as {0}. If the
 * picture has `most` panels already, the first one is dropped. */
void picture_take_panel(struct picture *picture, struct figure *figure, size_t most);

/* Adds a reading, and copies its strings. Returns the reading, which stays the picture's, or NULL
 * if the picture is full. */
struct reading *picture_add_reading(struct picture *picture, const char *chart, const char *label,
                                    double value, struct series_look look);

/* Adds a caption, unless the picture is full. The strings are copied. */
void picture_add_caption(struct picture *picture, enum hue hue, const char *lead, const char *rest);

/* Adds faint copies of the curves and boundaries of `rerun`, which is the same picture with other
 * noise, to the panels of `picture`, and notes the range of its readings.  */
void picture_add_rerun(struct picture *picture, const struct picture *rerun);

/* Frees all that `picture` owns, and leaves it as {0}. */
void picture_free(struct picture *picture);

#endif
