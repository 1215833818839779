/* Features of loaded data: their values, and that the public rows alone decide them. */
#include "../fuzz/fuzz.h"
#include "check.h"

#include "data/split.h"
#include "formats/model_json.h"
#include "load/load.h"

enum { ROWS = 60 };

/* `settings` is freed. */
static struct dataset *load_text(const char *text, struct settings *settings)
{
    const struct scratch file = scratch_file(text, strlen(text), "");
    const struct load_request request = {.title = "test",
                                         .paths = {file.path},
                                         .settings = settings,
                                         .key = random_key_from_seed(3)};
    struct text warnings = {0};
    struct error err;
    struct dataset *data = dataset_load(&request, &warnings, &err);
    unlink(file.path);
    assert_ok(data, err);
    text_free(&warnings);
    settings_free(settings);
    return data;
}

static struct settings split(const char *public, const char *test, const char *shuffle)
{
    struct settings settings = {0};
    struct error err;
    assert_ok(settings_put_word(&settings, &load_option_public, public, &err) &&
                  settings_put_word(&settings, &load_option_test, test, &err) &&
                  settings_put_word(&settings, &load_option_shuffle, shuffle, &err),
              err);
    return settings;
}

/* Its first feature tells which row it is. In row `changed`, all but the label is different, and
 * has what would change the type of a column if many rows had it. */
static struct dataset *load_people(size_t changed)
{
    static const char *const towns[] = {"Rome", "Oslo", "Bern", ""};
    struct text text = {0};
    text_add(&text, "half,town,flat,number,day,age,kg,label\n");
    for (size_t row = 0; row < ROWS; row++) {
        if (row == changed) {
            text_printf(&text, "-$1e9,%s,8,-1e9,soon,05,9 lb,%zu\n", row % 2 ? "Lima" : "BERN",
                        row % 2);
        } else {
            text_printf(&text, "%g,%s,7,%zu,2021-03-1%zu,%zu,%zu kg,%zu\n", (double)row / 2,
                        towns[row % 4], row, row % 5, 20 + row % 7, row, row % 2);
        }
    }
    struct settings settings = split("20", "10", "yes");
    struct dataset *data = load_text(text_string(&text), &settings);
    text_free(&text);
    return data;
}

static size_t raw_row(const struct dataset *data, enum part part, size_t i)
{
    const struct recipe_column *column = data->recipe->columns;
    return (size_t)lround(2 * (data->parts[part].x[i * data->d] * column->sd + column->mean));
}

TEST(changing_a_private_or_test_row_leaves_the_recipe_alone)
{
    struct dataset *data = load_people(ROWS);
    assert_int_equal(data->recipe->columns[3].use, USE_ROW_NUMBER);
    assert_int_equal(data->recipe->columns[4].use, USE_DATE);
    json_t *recipe = recipe_to_json(data->recipe);
    for (enum part part = 0; part < PART_COUNT; part++) {
        for (size_t i = 0; i < data->parts[part].count; i++) {
            struct dataset *neighbour = load_people(raw_row(data, part, i));
            json_t *other = recipe_to_json(neighbour->recipe);
            assert_int_equal(json_equal(recipe, other), part != PART_PUBLIC);
            json_decref(other);
            dataset_release(neighbour);
        }
    }
    json_decref(recipe);
    dataset_release(data);
}

TEST(features_have_the_values_worked_by_hand)
{
    /* The last four rows are public: x has mean 4 and deviation 2, and a fills half of them. */
    struct settings settings = split("4", "0", "no");
    struct dataset *data = load_text("x,c,id,flat,y\n10,a,p,1,1\n?,new,q,2,0\n"
                                     "2,a,r,5,1\n2,b,s,5,0\n6,a,t,5,1\n6,c,u,5,0\n",
                                     &settings);
    const double wanted[] = {3, 0.5, 1, 0, -0.5, 1};
    assert_int_equal(data->d, 3);
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        assert_near(data->parts[PART_PRIVATE].x[i], wanted[i], 1e-14);
    }
    assert_string_equal(dataset_feature_names(data)[1], "c=a");
    assert_int_equal(data->recipe->columns[2].use, USE_SCATTERED);
    assert_int_equal(data->recipe->columns[3].use, USE_CONSTANT);
    assert_int_equal(data->missing, 1);
    assert_null(data->parts[PART_PUBLIC].y);
    dataset_release(data);
}

TEST(a_category_needs_one_public_row_in_a_hundred)
{
    struct text text = {0};
    text_add(&text, "c,y\nmost,1\n");
    for (size_t row = 0; row < 400; row++) {
        text_printf(&text, "%s,%zu\n",
                    row < 3    ? "three"
                    : row < 7  ? "four"
                    : row < 11 ? "?"
                               : "most",
                    row % 2);
    }
    struct settings settings = split("400", "0", "no");
    struct dataset *data = load_text(text_string(&text), &settings);
    const char *const wanted[] = {"c=four", "c=most", "c=?", "constant"};
    assert_int_equal(data->d, COUNT_OF(wanted));
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        assert_string_equal(dataset_feature_names(data)[i], wanted[i]);
    }
    dataset_release(data);
    text_free(&text);
}

TEST(a_redraw_splits_afresh_and_uses_each_row_once)
{
    struct dataset *data = load_people(ROWS);
    const struct random_key key = random_key_from_seed(4);
    struct error err;
    struct dataset *fresh = dataset_redraw(data, &(struct settings){0}, &key, &err);
    assert_ok(fresh, err);
    assert_true(fresh->recipe->columns->mean != data->recipe->columns->mean);
    dataset_release(data);

    bool seen[ROWS] = {false};
    for (enum part part = 0; part < PART_COUNT; part++) {
        assert_int_equal(fresh->parts[part].count, 30 - 10 * part);
        for (size_t i = 0; i < fresh->parts[part].count; i++) {
            const size_t row = raw_row(fresh, part, i);
            require(row < ROWS && !seen[row], "row %zu", row);
            seen[row] = true;
            assert_true(part == PART_PUBLIC || fresh->parts[part].y[i] == (row % 2 ? 1 : -1));
            assert_true(part != PART_TEST || fresh->test_rows[i] == row);
        }
    }
    dataset_release(fresh);
}

RUN_TESTS(CASE(changing_a_private_or_test_row_leaves_the_recipe_alone),
          CASE(features_have_the_values_worked_by_hand),
          CASE(a_category_needs_one_public_row_in_a_hundred),
          CASE(a_redraw_splits_afresh_and_uses_each_row_once))
