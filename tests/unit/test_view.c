/* Ticks, text and the plane of a scatter, on many inputs. */
#include "check.h"

#include "base/memory.h"
#include "numeric/stream.h"
#include "numeric/vector.h"
#include "view/figure/axis.h"
#include "view/figure/plane.h"
#include "view/print/glyphs.h"

#include <locale.h>

static struct stream open_stream(void)
{
    const struct random_key key = random_key_from_seed(1);
    struct stream stream;
    stream_open(&stream, &key, 0);
    return stream;
}

static double read_label(const char *label)
{
    char *suffix = NULL;
    const double number = strtod(label, &suffix);
    return number * (*suffix == 'k' ? 1e3 : *suffix == 'M' ? 1e6 : 1);
}

static void check_ticks(const struct axis *axis, size_t most)
{
    struct tick ticks[AXIS_MAX_TICKS];
    const size_t count = axis_ticks(axis, most, ticks);
    require(count >= 1 && count <= most, "%zu ticks of at most %zu on [%g, %g]", count, most,
            axis->min, axis->max);
    for (size_t i = 0; i < count; i++) {
        assert_near(axis_fraction(axis, ticks[i].value), 0.5, 0.5 + 1e-6);
        assert_near(axis_fraction(axis, read_label(tick_label(&ticks[i]))),
                    axis_fraction(axis, ticks[i].value), 1e-3);
        assert_true(i == 0 || ticks[i - 1].value < ticks[i].value);
    }
}

TEST(ticks_lie_in_order_on_the_axis_and_say_where_they_are)
{
    struct stream stream = open_stream();
    for (int trial = 0; trial < 5000; trial++) {
        const bool logarithmic = trial % 2 == 0;
        const double size = pow(10, 40 * stream_uniform(&stream) - 20);
        const double ratio = 1 + pow(10, 30 * stream_uniform(&stream) - 6);
        const double first = logarithmic ? size : size * stream_sign(&stream);
        const double values[] = {0, first, first + size * (ratio - 1)};
        const size_t skipped = !logarithmic || trial % 4 == 0;
        struct axis axis = {.scale = logarithmic ? SCALE_LOG : SCALE_LINEAR};
        axis_fit(&axis, values + skipped, COUNT_OF(values) - skipped, 0.05);
        check_ticks(&axis, 4 + stream_below(&stream, 8));
    }
}

TEST(any_bytes_become_a_harmless_line_that_fits)
{
    struct stream stream = open_stream();
    setlocale(LC_CTYPE, "C.UTF-8");
    for (int trial = 0; trial < 5000; trial++) {
        char bytes[24] = {0};
        for (size_t i = 0; i + 1 < sizeof bytes; i++) {
            bytes[i] = (char)(1 + stream_below(&stream, 255));
        }
        const size_t columns = stream_below(&stream, 30);
        struct text line = {0};
        glyphs_add_line(&line, bytes, columns);
        assert_true(glyphs_width(text_string(&line)) <= columns);
        for (const char *at = text_string(&line); *at;) {
            const uint32_t code = glyphs_next(&at);
            assert_true((code >= ' ' && code < 0x7F) || (code >= 0xA0 && code != 0xFFFD));
        }
        text_free(&line);
    }
    setlocale(LC_CTYPE, "C");
}

TEST(symbols_are_spelt_out_where_there_is_no_utf8)
{
    struct text line = {0};
    glyphs_add(&line, "ε ≤ d¹⁰·γ²");
    assert_string_equal(text_string(&line), "eps <= d^10*gamma^2");
    text_free(&line);
}

TEST(prose_breaks_between_words_and_inside_only_a_word_that_is_too_long)
{
    const char *rest = "one two  three\nincomprehensible";
    static const char *const lines[] = {"one two", "three", "incompre", "hensible"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const char *line = rest;
        assert_int_equal(glyphs_break(line, 8, &rest), strlen(lines[i]));
        assert_memory_equal(line, lines[i], strlen(lines[i]));
    }
    assert_string_equal(rest, "");
}

TEST(the_plane_holds_each_normal_and_is_still_while_it_can_be)
{
    enum { D = 20, ROWS = 50 };
    struct stream stream = open_stream();
    struct error err;
    double x[ROWS * D], y[ROWS], w[D], before[D];
    for (size_t i = 0; i < ROWS; i++) {
        stream_direction(&stream, D, x + i * D);
        y[i] = stream_sign(&stream);
    }
    struct plane plane;
    assert_ok(plane_init(&plane, &(struct dataset){.d = D}, &(struct rows){x, y, ROWS, D}, &err),
              err);
    const struct model model = {.type = &model_halfspace, .d = D, .members = 1, .w = w};
    for (int trial = 0; trial < 100; trial++) {
        stream_direction(&stream, D, w);
        plane_follow(&plane, &model);
        assert_near(hypot(vector_dot(w, plane.across, D), vector_dot(w, plane.up, D)), 1, 1e-3);
        assert_near(vector_dot(plane.across, plane.up, D), 0, 1e-9);

        vector_copy(before, plane.up, D);
        vector_add(w, 3, plane.across, D);
        plane_follow(&plane, &model);
        assert_memory_equal(before, plane.up, sizeof before);
    }
    plane_free(&plane);
}

RUN_TESTS(CASE(ticks_lie_in_order_on_the_axis_and_say_where_they_are),
          CASE(any_bytes_become_a_harmless_line_that_fits),
          CASE(symbols_are_spelt_out_where_there_is_no_utf8),
          CASE(prose_breaks_between_words_and_inside_only_a_word_that_is_too_long),
          CASE(the_plane_holds_each_normal_and_is_still_while_it_can_be))
