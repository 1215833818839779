#include "check.h"

#include "base/memory.h"
#include "base/outfile.h"
#include "base/settings.h"
#include "base/suggest.h"
#include "base/text.h"
#include "data/table.h"

#include <sys/stat.h>
#include <unistd.h>

static const char *nearest(const char *wrong)
{
    static const char *const words[] = {"eps", "delta", "degree", "d", "selftrain"};
    struct suggestion suggestion = {.wrong = wrong};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        suggestion_offer(&suggestion, words[i]);
    }
    return suggestion.best ? suggestion.best : "";
}

TEST(suggestions_are_near_or_absent)
{
    assert_string_equal(nearest("epsilon"), "eps");
    assert_string_equal(nearest("detla"), "delta");
    assert_string_equal(nearest("Self-Train"), "selftrain");
    assert_string_equal(nearest("banana"), "");
}

TEST(settings_check_round_and_default)
{
    static const struct option_spec count = {"k", .type = OPTION_COUNT, .min = 1, .max = 9,
                                             .number = 5};
    struct error err = {0};
    struct settings settings = {0};
    assert_int_equal(settings_count(&settings, &count), 5);
    assert_ok(settings_put_number(&settings, &count, 2.6, &err), err);
    assert_refused(settings_put_number(&settings, &count, 10, &err), err, "from 1 to 9, not 10");
    assert_refused(settings_put_number(&settings, &count, NAN, &err), err, "not nan");
    assert_int_equal(settings_count(&settings, &count), 3);
    settings_free(&settings);
}

TEST(memory_past_the_limit_is_refused_and_nothing_is_lost)
{
    struct error err = {0};
    memory_set_limit(1000);
    char *block = memory_alloc(600, 1, "a block", &err);
    assert_ok(block, err);
    block[599] = 'x';
    assert_refused(memory_alloc(600, 1, "a block", &err), err, "memory limit of 1 kB");
    assert_refused(memory_resize(block, SIZE_MAX / 2, 8, "a block", &err), err, "memory limit");
    assert_int_equal(block[599], 'x');
    memory_free(block);
    assert_int_equal(memory_held(), 0);
    memory_set_limit(0);
}

static long size_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status.st_size : -1;
}

TEST(a_file_is_written_whole_or_not_at_all)
{
    struct error err = {0};
    char folder[] = "/tmp/nldp-test-XXXXXX";
    assert_non_null(mkdtemp(folder));
    char *path = text_format("%s/file", folder);
    char *link = text_format("%s/link", folder);
    assert_ok(outfile_write(path, "old", 3, &err), err);

    struct outfile file;
    assert_ok(outfile_open(&file, path, &err), err);
    fputs("half of the new", file.stream);
    outfile_abandon(&file);
    assert_int_equal(size_of(path), 3);

    assert_int_equal(symlink("file", link), 0);
    assert_ok(outfile_write(link, "newer", 5, &err), err);
    assert_int_equal(size_of(path), 5);
    assert_refused(outfile_write(folder, "x", 1, &err), err, "directory");

    assert_int_equal(unlink(path) + unlink(link) + rmdir(folder), 0); /* nothing else was left */
    free(path);
    free(link);
}

TEST(a_full_device_is_reported)
{
    if (access("/dev/full", W_OK) != 0) {
        skip();
    }
    struct error err = {0};
    assert_refused(outfile_write("/dev/full", "x", 1, &err), err, "No space left");
}

TEST(a_row_that_does_not_fit_leaves_the_table_as_it_was)
{
    struct error err = {0};
    struct table *table = table_new();
    for (int i = 0; i < 1000; i++) {
        const struct numeral word = format_number(i % 300, 6);
        assert_ok(
            table_append(table, (struct cell[]){{"a", i, NULL}, {"b", 0, word.text}}, 2, &err),
            err);
    }
    assert_refused(table_append(table, (struct cell[]){{"c", 1, NULL}, {"a", 0, "x"}}, 2, &err),
                   err, "holds numbers");
    assert_int_equal(table->rows, 1000);
    assert_int_equal(table->width, 2);
    assert_int_equal(table->columns[1].words.count, 300);
    assert_string_equal(column_text(&table->columns[1], 999), "99");
    table_release(table);
}

RUN_TESTS(CASE(suggestions_are_near_or_absent), CASE(settings_check_round_and_default),
          CASE(memory_past_the_limit_is_refused_and_nothing_is_lost),
          CASE(a_file_is_written_whole_or_not_at_all), CASE(a_full_device_is_reported),
          CASE(a_row_that_does_not_fit_leaves_the_table_as_it_was))
