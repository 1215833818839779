/* The clouds of two users' reports, and their running means. */
#include "view/figure/two_users_figure.h"

#include "base/memory.h"

enum { MOST_IN_CLOUD = 300, HANDFUL = 10, MOST_IN_MEAN = 300, PILES = 21 };

static const struct user {
    const char *name;
    double truth;
    enum hue hue;
} users[] = {{"A", 1, HUE_BLUE}, {"B", -1, HUE_ORANGE}};

/* Returns the column `name` of the reports of user number `user`. */
static const double *numbers_of(const struct table *reports, const char *name, size_t user)
{
    return table_find(reports, name)->numbers + user * (reports->rows / 2);
}

/* Adds the reports of `user` from number `first` up to `end`. */
static void add_handful(struct figure *figure, const struct table *reports, size_t user,
                        size_t first, size_t end)
{
    const struct series_look look = {STYLE_CLOUD, users[user].hue, .shape = user};
    struct series *cloud = figure_add(figure, first == 0 ? users[user].name : NULL, look);
    const double *along = numbers_of(reports, "along", user);
    const double *across = numbers_of(reports, "across", user);
    for (size_t i = first; i < end; i++) {
        series_put(cloud, along[i], across[i]);
    }
}

/* Returns how far from 0 the picture must reach, to hold nearly all of the column `name`. */
static double reach_of(const struct table *reports, const char *name)
{
    const double *numbers = table_find(reports, name)->numbers;
    double squares = 0, largest = 0;
    for (size_t i = 0; i < reports->rows; i++) {
        squares += numbers[i] * numbers[i];
        largest = fmax(largest, fabs(numbers[i]));
    }
    return fmin(1.2 * largest, 2.8 * sqrt(squares / (double)reports->rows));
}

/* Adds both users' clouds. They take turns to add a handful, or the later would hide the earlier.
 */
static void add_clouds(struct figure *figure, const struct table *reports)
{
    const size_t count = size_min(reports->rows / 2, MOST_IN_CLOUD);
    for (size_t first = 0; first < count; first += HANDFUL) {
        for (size_t user = 0; user < COUNT_OF(users); user++) {
            add_handful(figure, reports, user, first, size_min(first + HANDFUL, count));
        }
    }
}

/* Reports of one number would cover one another, so they are piled up between ±`width`: A's upward
 * and B's downward. A pile's height is its share of the user's reports, and the golden ratio
 * spreads the reports over its breadth. Returns the greatest share, or 0.01 if that is more. */
static double add_piles(struct figure *figure, const struct table *reports, double width)
{
    enum { MOST_PILED = 2000 };
    const size_t count = size_min(reports->rows / 2, MOST_PILED);
    const double breadth = 2 * width / PILES;
    double tallest = 0.01;
    for (size_t user = 0; user < COUNT_OF(users); user++) {
        const struct series_look look = {STYLE_CLOUD, users[user].hue, .shape = user};
        struct series *cloud = figure_add(figure, users[user].name, look);
        const double *along = numbers_of(reports, "along", user);
        double piled[PILES] = {0};
        for (size_t i = 0; i < count; i++) {
            const double pile = floor((along[i] + width) / breadth);
            if (pile >= 0 && pile < PILES) {
                const double rank = ++piled[(size_t)pile], share = rank / (double)count;
                series_put(cloud, (pile + fmod(rank * 0.618034, 1)) * breadth - width,
                           users[user].truth * share);
                tallest = fmax(tallest, share);
            }
        }
    }
    return tallest;
}

void two_users_clouds(struct figure *figure, const struct table *reports)
{
    const double width = fmax(reach_of(reports, "along"), 1.5),
                 across = reach_of(reports, "across");
    const bool flat = across == 0;
    double height = fmax(across, 1.2);
    if (flat) {
        height = 1.1 * add_piles(figure, reports, width);
    } else {
        add_clouds(figure, reports);
    }
    for (size_t user = 0; user < COUNT_OF(users); user++) {
        const struct series_look look = {STYLE_POINTS, HUE_INK, .shape = user, .thin = true};
        struct series *point = figure_add(figure, user == 0 ? "true A" : "true B", look);
        series_put(point, users[user].truth, 0);
    }
    figure->x.scale = figure->y.scale = SCALE_LINEAR;
    axis_fix(&figure->x, -width, width);
    axis_fix(&figure->y, -height, height);
    figure_set_title(figure, flat ? "reports in piles: A's up, B's down"
                                  : "reports, in their senders' colours");
}

void two_users_means(struct figure *figure, const struct table *reports)
{
    const size_t count = reports->rows / 2, stride = size_groups(count, MOST_IN_MEAN);
    for (size_t user = 0; user < COUNT_OF(users); user++) {
        const struct series_look look = {STYLE_LINES, users[user].hue, .shape = user};
        struct series *line = figure_add(figure, users[user].name, look);
        const double *means = numbers_of(reports, "mean", user);
        for (size_t i = (count - 1) % stride; i < count; i += stride) {
            series_put(line, (double)i + 1, means[i]);
        }
    }
    const struct series_look dashed = {STYLE_LINES, HUE_INK, .dash = 2, .thin = true};
    struct series *truths = figure_add(figure, "true", dashed);
    for (size_t user = 0; user < COUNT_OF(users); user++) {
        series_put(truths, 0, users[user].truth);
        series_put(truths, (double)count, users[user].truth);
        series_put(truths, NAN, NAN);
    }
    figure->x.scale = figure->y.scale = SCALE_LINEAR;
    figure->x.whole = true;
    axis_fix(&figure->x, 0, (double)count);
    axis_fix(&figure->y, -2.2, 2.2);
    figure_set_title(figure, "the mean of the first n reports");
}
