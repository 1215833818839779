/* The shaded side of a model against the model's own labels, and the contrast of the colours. */
#include "check.h"

#include "base/memory.h"
#include "view/figure/boundary.h"

#include <math.h>

/* Whether (x, y) is in the polygons of `shade`, by the number of times that they wind round it. */
static bool is_shaded(const struct series *shade, double x, double y)
{
    double turn = 0;
    for (size_t i = 0, first = 0; i < shade->count; i++) {
        const struct figure_point *from = &shade->points[i];
        if (isnan(from->x)) {
            first = i + 1;
            continue;
        }
        const struct figure_point *to = isnan(from[1].x) ? &shade->points[first] : from + 1;
        turn += remainder(atan2(to->y - y, to->x - x) - atan2(from->y - y, from->x - x), 2 * M_PI);
    }
    return fabs(turn) > M_PI;
}

/* Returns at how many of 400 points the shading of `model` disagrees with its label. */
static size_t disagreements(const struct model *model)
{
    double across[] = {1, 0}, up[] = {0, 1};
    const struct plane plane = {.d = 2, .across = across, .up = up};
    const struct rows rows = {.x = across, .count = 1, .d = 2};
    struct figure figure = {0};
    struct error err;
    axis_fix(&figure.x, -1, 1);
    axis_fix(&figure.y, -1, 1);
    assert_true(boundary_add(&figure, &plane, &rows,
                             (struct boundary){model, .side_label = "says +1"}, &err));
    assert_int_equal(figure.series[0].look.style, STYLE_SHADE);
    size_t wrong = 0;
    for (int i = 0; i < 20; i++) {
        for (int j = 0; j < 20; j++) {
            const double x[] = {-0.95 + 0.1 * i, -0.95 + 0.1 * j};
            wrong += is_shaded(figure.series, x[0], x[1]) != (model_label(model, x) > 0);
        }
    }
    figure_free(&figure);
    return wrong;
}

/* Every boundary here lies along an axis, or has a slope of 2 or 1/2, and so misses the points. */
static void halfspaces_and_votes_are_shaded_where_they_say_plus_one(void **state)
{
    (void)state;
    for (int sign = -1; sign <= 1; sign += 2) {
        double w[] = {sign * 2, 1, 0, -1, -1, sign * 2};
        const struct model halfspace = {&model_halfspace, .d = 2, .members = 1, .w = w};
        const struct model vote = {&model_vote, .d = 2, .members = 3, .w = w};
        assert_int_equal(disagreements(&halfspace), 0);
        assert_int_equal(disagreements(&vote), 0);
    }
}

static void rules_on_one_feature_are_shaded_where_they_say_plus_one(void **state)
{
    (void)state;
    const struct model models[] = {
        {&model_threshold, .d = 2, .low = 0.3, .high = INFINITY},
        {&model_threshold, .d = 2, .low = -INFINITY, .high = INFINITY},
        {&model_interval, .d = 2, .feature = 1, .low = -0.2, .high = 0.5},
        {&model_stump, .d = 2, .feature = 1, .low = 0.1, .high = INFINITY, .reversed = true},
    };
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        assert_int_equal(disagreements(&models[i]), 0);
    }
}

/* Returns the relative luminance of an sRGB colour, as WCAG defines it. */
static double luminance(unsigned rgb)
{
    const double weights[] = {0.0722, 0.7152, 0.2126};
    double sum = 0;
    for (unsigned i = 0; i < 3; i++) {
        const double c = (rgb >> 8 * i & 0xFF) / 255.0;
        sum += weights[i] * (c <= 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4));
    }
    return sum;
}

static unsigned xterm_rgb(unsigned code)
{
    static const unsigned levels[] = {0, 95, 135, 175, 215, 255};
    if (code >= 232) {
        return 0x010101 * (8 + 10 * (code - 232));
    }
    code -= 16;
    return levels[code / 36] << 16 | levels[code / 6 % 6] << 8 | levels[code % 6];
}

static void every_colour_has_a_contrast_of_three_with_its_backgrounds(void **state)
{
    (void)state;
    for (size_t hue = HUE_GREY; hue < HUE_COUNT; hue++) {
        const double on_terminal = luminance(xterm_rgb((unsigned)hue_codes[hue].of_256)) + 0.05;
        assert_true(1.05 / on_terminal >= 3);
        assert_true(on_terminal / 0.05 >= 3);
        assert_true(1.05 / (luminance(hue_codes[hue].rgb) + 0.05) >= 3);
    }
}

RUN_TESTS(CASE(halfspaces_and_votes_are_shaded_where_they_say_plus_one),
          CASE(rules_on_one_feature_are_shaded_where_they_say_plus_one),
          CASE(every_colour_has_a_contrast_of_three_with_its_backgrounds))
