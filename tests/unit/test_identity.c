/* The fingerprints of a file's rows follow its cells, and nothing else. */
#include "check.h"

#include "base/memory.h"
#include "load/identity.h"

/* The rows fill more than two of the tiles that threads share out. */
enum { ROWS = 5000 };

/* A table of small whole numbers, words and labels, with its rows reversed if `reversed` is set.
 * The words get their codes in the order of the rows, as they do in a file. */
static struct table *make_table(size_t rows, bool reversed)
{
    static const char *const words[] = {"red", NULL, "green", "blue", "grey", "black", "white"};
    struct error err;
    struct table *table = table_new();
    assert_true(table_add_column(table, "x", COLUMN_NUMBER, &err) &&
                table_add_column(table, "colour", COLUMN_TEXT, &err) &&
                table_add_column(table, "y", COLUMN_NUMBER, &err) &&
                table_resize(table, rows, &err));
    for (size_t i = 0; i < rows; i++) {
        const size_t person = reversed ? rows - 1 - i : i;
        table->columns[0].numbers[i] = (double)person;
        assert_true(column_set_text(&table->columns[1], i, words[person % COUNT_OF(words)], &err));
        table->columns[2].numbers[i] = (double)(person % 2);
    }
    return table;
}

static struct file_identity identify(const struct table *table)
{
    struct error err;
    struct file_identity identity;
    assert_true(identity_take(table, 1, &identity, &err));
    return identity;
}

TEST(a_reordered_copy_has_the_same_rows_in_another_order)
{
    struct table *table = make_table(ROWS, false), *copy = make_table(ROWS, true);
    assert_true(identify(table).rows == identify(copy).rows);
    assert_true(identify(table).order != identify(copy).order);
    table_release(table);
    table_release(copy);
}

TEST(the_sign_of_a_zero_or_of_a_missing_number_does_not_count)
{
    struct table *table = make_table(ROWS, false);
    double *numbers = table->columns[0].numbers;
    numbers[ROWS - 1] = NAN;
    const struct file_identity before = identify(table);
    numbers[0] = -0.0;
    numbers[ROWS - 1] = -NAN;
    assert_true(identify(table).rows == before.rows && identify(table).order == before.order);
    numbers[ROWS - 1] = 0;
    assert_true(identify(table).rows != before.rows);
    table_release(table);
}

TEST(two_rows_that_exchange_their_labels_are_other_rows)
{
    struct table *table = make_table(200, false);
    double *labels = table->columns[2].numbers;
    const uint64_t rows = identify(table).rows;
    for (size_t even = 0; even < table->rows; even += 2) {
        for (size_t odd = 1; odd < table->rows; odd += 2) {
            labels[even] = 1;
            labels[odd] = 0;
            assert_true(identify(table).rows != rows);
            labels[even] = 0;
            labels[odd] = 1;
        }
    }
    table_release(table);
}

RUN_TESTS(CASE(a_reordered_copy_has_the_same_rows_in_another_order),
          CASE(the_sign_of_a_zero_or_of_a_missing_number_does_not_count),
          CASE(two_rows_that_exchange_their_labels_are_other_rows))
