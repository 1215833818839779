/* Tables written and read back. */
#include "../fuzz/fuzz.h"
#include "base/threads.h"
#include "check.h"

#include "formats/json.h"
#include "formats/read.h"
#include "formats/reader/columns.h"
#include "formats/write.h"
#include "numeric/stream.h"

#include <glob.h>

static double random_number(struct stream *stream)
{
    static const double special[] = {NAN, INFINITY, -INFINITY, 0, 1, 1.234, 5e-324, -1.7e308};
    if (stream_below(stream, 4) == 0) {
        return special[stream_below(stream, COUNT_OF(special))];
    }
    return ldexp(stream_normal(stream), (int)stream_below(stream, 120) - 60);
}

/* Never a number, since a column of those comes back from delimited text as numbers. */
static void random_text(struct stream *stream, struct text *out)
{
    static const char *const pieces[] = {",",  ";", "\t", "|", " ", "\"", "'", "\n", "\r\n",
                                         "\r", "=", "+",  "-", "@", "#",  "%", "NA", "?",
                                         "\\", "é", "字", "1", ":", "{",  "["};
    text_clear(out);
    const size_t count = stream_below(stream, 5), letter = stream_below(stream, count + 1);
    for (size_t i = 0; i <= count; i++) {
        text_add(out, i == letter ? "w" : pieces[stream_below(stream, COUNT_OF(pieces))]);
    }
}

static struct table *random_table(uint64_t seed, size_t rows)
{
    const struct random_key key = random_key_from_seed(seed);
    struct stream stream;
    stream_open(&stream, &key, 0);
    struct table *table = table_new();
    struct text text = {0};
    struct error err;
    assert_ok(table_resize(table, rows, &err), err);
    for (size_t width = 1 + stream_below(&stream, 5); width > 0; width--) {
        text_clear(&text);
        text_printf(&text, width % 2 ? "name %zu" : "n,%zu", width);
        const enum column_type type = stream_below(&stream, 2) ? COLUMN_TEXT : COLUMN_NUMBER;
        struct column *column = table_put_column(table, text_string(&text), type, &err);
        assert_ok(column, err);
        for (size_t row = 0; row < rows; row++) {
            random_text(&stream, &text);
            if (type == COLUMN_NUMBER) {
                column->numbers[row] = random_number(&stream);
            } else if (row == 0 || stream_below(&stream, 8) > 0) {
                assert_ok(column_set_text(column, row, text_string(&text), &err), err);
            }
        }
    }
    text_free(&text);
    return table;
}

static bool same_cell(const struct column *a, const struct column *b, size_t row)
{
    if (column_is_missing(a, row) || column_is_missing(b, row)) {
        return column_is_missing(a, row) && column_is_missing(b, row);
    }
    return a->type == COLUMN_NUMBER ? a->numbers[row] == b->numbers[row]
                                    : strcmp(column_text(a, row), column_text(b, row)) == 0;
}

/* A file that fails is left behind to be looked at. */
static void check_round_trip(const struct table *table, const char *extension)
{
    const struct scratch file = scratch_file("", 0, extension);
    struct error err;
    assert_ok(table_write(table, file.path, &(struct write_style){0}, &err), err);
    struct table *back = table_read(file.path, NULL, &err);
    assert_ok(back, err);
    require(back->rows == table->rows && back->width == table->width, "%s: the shape", file.path);
    for (size_t i = 0; i < table->width; i++) {
        const struct column *a = &table->columns[i], *b = &back->columns[i];
        require(a->type == b->type && !strcmp(a->name, b->name), "%s: column %zu", file.path,
                i + 1);
        for (size_t row = 0; row < table->rows; row++) {
            require(same_cell(a, b, row), "%s: row %zu, column %zu", file.path, row + 1, i + 1);
        }
    }
    table_release(back);
    unlink(file.path);
}

TEST(small_tables_come_back_from_every_format)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        struct table *table = random_table(seed, 1 + seed % 12);
        check_round_trip(table, ".csv");
        check_round_trip(table, ".tsv");
        check_round_trip(table, ".json");
        table_release(table);
    }
}

/* Megabytes, so that quotes, CRLFs and characters are cut by the ends of blocks and windows. */
TEST(a_long_table_comes_back_on_any_number_of_threads)
{
    struct table *table = random_table(2, 70000);
    for (size_t threads = 1; threads <= 3; threads += 2) {
        threads_set_limit(threads);
        check_round_trip(table, ".csv");
    }
    threads_set_limit(0);
    table_release(table);
}

static void check_spectrum_file(const char *json_path)
{
    char *csv_path = text_format("%.*scsv", (int)(strlen(json_path) - strlen("json")), json_path);
    struct error err;
    struct table *table = table_read(csv_path, NULL, &err);
    assert_ok(table, err);
    json_t *rows = json_load_file(json_path, 0, NULL);
    require(json_array_size(rows) == table->rows, "%s has %zu rows", csv_path, table->rows);
    for (size_t i = 0; i < table->width; i++) {
        struct column *column = &table->columns[i];
        assert_ok(column_make_text(table, column, &err), err);
        for (size_t row = 0; row < table->rows; row++) {
            const json_t *object = json_array_get(rows, row);
            const char *wanted = json_string_value(json_object_get(object, column->name));
            const char *got = column_text(column, row);
            assert_int_equal(json_object_size(object), table->width);
            require(wanted && strcmp(wanted, got ? got : "") == 0, "%s: row %zu, column %s",
                    csv_path, row + 1, column->name);
        }
    }
    json_decref(rows);
    table_release(table);
    free(csv_path);
}

TEST(csv_spectrum_gives_its_expected_json)
{
    const char *folder = getenv("NLDP_REAL_FILES");
    if (!folder) {
        print_message("# NLDP_REAL_FILES is not set\n");
        skip();
    }
    char *pattern = text_format("%s/csv-spectrum/*.json", folder);
    glob_t files;
    require(glob(pattern, 0, NULL, &files) == 0, "nothing matches %s", pattern);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        check_spectrum_file(files.gl_pathv[i]);
    }
    globfree(&files);
    free(pattern);
}

RUN_TESTS(CASE(small_tables_come_back_from_every_format),
          CASE(a_long_table_comes_back_on_any_number_of_threads),
          CASE(csv_spectrum_gives_its_expected_json))
