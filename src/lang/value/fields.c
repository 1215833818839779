/* The fields of data sets, runs and tables: a table of names and help for each, and their
 * readers. */
#include "lang/value/fields.h"

#include "base/memory.h"
#include "base/suggest.h"
#include "lang/value/rules.h"
#include "lang/value/snapshot.h"
#include "run/measure.h"
#include "run/model_file.h"
#include "run/scores.h"
#include "run/variables.h"
#include "view/print/tree_outline.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The fields of a data set, as indexes of data_fields. */
enum data_field {
    DATA_N,
    DATA_M,
    DATA_TEST,
    DATA_ROWS,
    DATA_D,
    DATA_LABELLED,
    DATA_POSITIVES,
    DATA_MISSING,
    DATA_BAYES,
    DATA_PRIVATE, /* from here on, x and y for each part in the order of enum part */
    DATA_PRIVATE_Y,
    DATA_PUBLIC,
    DATA_PUBLIC_Y,
    DATA_TEST_X,
    DATA_TEST_Y,
    DATA_TRUTH,
    DATA_NAMES,
};

static const struct field_info data_fields[] = {
    [DATA_N] = {"n", "the number of private rows"},
    [DATA_M] = {"m", "the number of public rows"},
    [DATA_TEST] = {"test", "the number of test rows"},
    [DATA_ROWS] = {"rows", "the number of all the rows"},
    [DATA_D] = {"d", "the number of features"},
    [DATA_LABELLED] = {"labelled", "the number of rows, without those of a separate public file"},
    [DATA_POSITIVES] = {"positives", "how many of those labelled rows are positive"},
    [DATA_MISSING] = {"missing", "the number of cells that the file left empty"},
    [DATA_BAYES] = {"bayes", "the best possible error, for generated data"},
    [DATA_PRIVATE] = {"private",
                      "the features of the private rows, as a matrix; reading them is not private"},
    [DATA_PRIVATE_Y] = {"private_y", "the labels of the private rows, as a list"},
    [DATA_PUBLIC] = {"public", "the features of the public rows, as a matrix"},
    [DATA_PUBLIC_Y] = {"public_y", "the labels of the public rows, if they are known"},
    [DATA_TEST_X] = {"test_x", "the features of the test rows, as a matrix"},
    [DATA_TEST_Y] = {"test_y", "the labels of the test rows"},
    [DATA_TRUTH] = {"w", "the weights of the true rule, where that is linear and known"},
    [DATA_NAMES] = {"names", "the name of each feature; z(age) is the column age, scaled"},
};

/* The fields of a run, as indexes of run_fields. Its fields that are single numbers are not here,
 * but in run_measures. */
enum run_field {
    RUN_W,
    RUN_PARAMS,
    RUN_MEMBERS,
    RUN_STAGE,
    RUN_MODEL,
    RUN_VARS,
    RUN_HISTORY,
    RUN_PUBLIC,
    RUN_ROC,
    RUN_OBJECTIVE
};

static const struct field_info run_fields[] = {
    [RUN_W] = {"w", "the weights of a linear model, as a list"},
    [RUN_PARAMS] = {"params", "the row of params= that was chosen from a class of your own"},
    [RUN_MEMBERS] = {"members", "the test error of each member of a committee, as a list"},
    [RUN_STAGE] = {"stage", "the name of the stage that comes next, or \"done\""},
    [RUN_MODEL] = {"model", "the model, in words"},
    [RUN_VARS] = {"vars", "the learner's variables, as in run.vars.G; 'inspect' lists them"},
    [RUN_HISTORY] = {"history", "a table of step, stage, error, and what watch= names"},
    [RUN_PUBLIC] =
        {"public", "a table of the public rows used, with the label, votes, weight or random_label "
                   "given them, and the truth where it is known"},
    [RUN_ROC] = {"roc", "the ROC curve on the test rows: a table of fpr, tpr and threshold"},
    [RUN_OBJECTIVE] = {"objective",
                       "a table of the plain and the perturbed objective, which ftpl keeps under "
                       "reveal=yes, for thresholds and for halfspaces at d=2"},
};

static const struct field_info table_fields[] = {
    {"rows", "the number of rows, as len(t) is, unless a column has this name"}};

/* Copies item `index` of `fields` to `info`, and returns false if there is no such item. */
static bool pick(const struct field_info *fields, size_t count, size_t index,
                 struct field_info *info)
{
    if (index < count) {
        *info = fields[index];
    }
    return index < count;
}

bool field_info(enum value_kind kind, size_t index, struct field_info *info)
{
    if (kind == VALUE_DATA) {
        return pick(data_fields, COUNT_OF(data_fields), index, info);
    }
    if (kind == VALUE_TABLE) {
        return pick(table_fields, COUNT_OF(table_fields), index, info);
    }
    if (kind != VALUE_RUN) {
        return false;
    }
    for (const struct run_measure *measure = run_measures; measure->name; measure++, index--) {
        if (index == 0) {
            *info = (struct field_info){measure->name, measure->help};
            return true;
        }
    }
    return pick(run_fields, COUNT_OF(run_fields), index, info);
}

const char *field_name(const struct value *object, size_t index)
{
    if (index < object->member_count) {
        return object->members[index].name;
    }
    index -= object->member_count;
    const size_t columns = object->kind == VALUE_TABLE ? object->table->width : 0;
    struct field_info info;
    if (index < columns) {
        return object->table->columns[index].name;
    }
    if (!field_info(object->kind, index - columns, &info)) {
        return NULL;
    }
    return info.name;
}

/* Sets `*index` to the position of `name` in `fields`, and returns whether it is there. */
static bool find(const struct field_info *fields, size_t count, const char *name, size_t *index)
{
    for (*index = 0; *index < count; ++*index) {
        if (strcmp(fields[*index].name, name) == 0) {
            return true;
        }
    }
    return false;
}

static double data_number(const struct dataset *data, enum data_field field)
{
    const size_t n = data->parts[PART_PRIVATE].count;
    const size_t m = data->parts[PART_PUBLIC].count;
    const size_t test = data->parts[PART_TEST].count;
    const size_t counts[] = {
        [DATA_N] = n,
        [DATA_M] = m,
        [DATA_TEST] = test,
        [DATA_ROWS] = n + m + test,
        [DATA_D] = data->d,
        [DATA_LABELLED] = dataset_labelled(data),
        [DATA_POSITIVES] = data->positives,
        [DATA_MISSING] = data->missing,
    };
    return field == DATA_BAYES ? data->bayes : (double)counts[field];
}

/* Words the error for a field that `object` has no value for. Returns NULL. */
static struct value *refuse_absent(const struct value *object, struct field_info field,
                                   struct error *err)
{
    const bool unfinished = object->kind == VALUE_RUN && !run_done(object->run);
    error_blame(err, unfinished ? FIELD_NOT_YET : "", "this %s has no '%s'%s (%s)",
                object->kind == VALUE_RUN ? "run" : "data set", field.name,
                unfinished ? ", or not yet" : "", field.help);
    return NULL;
}

/* The value of a field that is one `number`, where NaN means that `object` has no value for it. */
static struct value *known_number(const struct value *object, struct field_info field,
                                  double number, struct error *err)
{
    if (isnan(number)) {
        return refuse_absent(object, field, err);
    }
    return value_number(number);
}

static struct value *read_names(const struct dataset *data, struct error *err)
{
    const char *const *names = dataset_feature_names(data);
    struct value *list = value_list(VALUE_TEXTS, data->d, err);
    for (size_t j = 0; list && j < data->d; j++) {
        char *name = names ? xstrdup(names[j]) : text_format("x%zu", j + 1);
        if (!value_set_text(list, j, name, err)) {
            value_release(list);
            list = NULL;
        }
        free(name);
    }
    return list;
}

/* Reads a data set's rows, labels or true weights. Rows and labels are borrowed, and not copied. */
static struct value *read_rows(const struct value *object, enum data_field field, struct error *err)
{
    struct dataset *data = object->data;
    if (field == DATA_TRUTH) {
        if (data->truth.members != 1) {
            return refuse_absent(object, data_fields[field], err);
        }
        return value_numbers(data->truth.w, data->d, err);
    }
    const struct dataset_part *part = &data->parts[(field - DATA_PRIVATE) / 2];
    if ((field - DATA_PRIVATE) % 2 == 0) {
        return value_lent(part->x, part->count * data->d, data->d, data);
    }
    if (!part->y) {
        return refuse_absent(object, data_fields[field], err);
    }
    return value_lent(part->y, part->count, 0, data);
}

static struct value *member_errors(const struct run *run, size_t count, struct error *err)
{
    struct value *errors = value_list(VALUE_NUMBERS, count, err);
    for (size_t i = 0; errors && i < count; i++) {
        errors->numbers[i] = run_member_error(run, i);
    }
    return errors;
}

static struct value *model_words(const struct run *run)
{
    struct text words = {0};
    run_describe_model(run, &words);
    struct value *value = value_text(text_string(&words));
    text_free(&words);
    return value;
}

static struct value *table_or_null(struct table *table)
{
    return table ? value_table(table) : NULL;
}

static struct value *read_run_field(const struct value *object, enum run_field field,
                                    struct error *err)
{
    struct run *run = object->run;
    const struct model *model = run_model(run);
    const struct model *committee = run_committee(run);
    if (field == RUN_W && model && model->members == 1) {
        return value_numbers(model->w, model->d, err);
    }
    if (field == RUN_PARAMS && model && model->type == &model_rule) {
        return value_numbers(model->numbers, model->count, err);
    }
    if (field == RUN_MEMBERS && committee) {
        return member_errors(run, committee->members, err);
    }
    if (field == RUN_STAGE) {
        return value_text(run_stage(run));
    }
    if (field == RUN_MODEL && model) {
        return model_words(run);
    }
    if (field == RUN_ROC && model && run->data) {
        return table_or_null(scores_roc(run->data, model, run->name, err));
    }
    if (field == RUN_VARS && run->learner) {
        return snapshot_of_run(run, err);
    }
    if (field == RUN_HISTORY && run->learner) {
        return table_or_null(run_history(run, err));
    }
    if (field == RUN_PUBLIC && run->learner) {
        return table_or_null(run_public(run, err));
    }
    struct table *curves = learner_value_for(run->learner, USE_CURVES).table;
    if (field == RUN_OBJECTIVE && curves) {
        return value_table(table_retain(curves));
    }
    return refuse_absent(object, run_fields[field], err);
}

/* Words the error for a `name` that is no field of `object`, with the nearest name or else a list
 * of them. Returns NULL. */
static struct value *refuse_unknown(const struct value *object, const char *name, struct error *err)
{
    enum { MOST_LISTED = 24 };
    if (object->members) {
        error_set(err, "the run has no variable '%.60s'", name);
    } else {
        error_set(err, "%s has no %s '%.60s'",
                  object->kind == VALUE_TABLE ? "this table" : value_noun(object).text,
                  object->kind == VALUE_TABLE ? "column" : "field", name);
    }
    struct suggestion suggestion = {.wrong = name};
    size_t count = 0;
    for (; field_name(object, count); count++) {
        suggestion_offer(&suggestion, field_name(object, count));
    }
    for (size_t i = 0; !suggestion.best && count <= MOST_LISTED && i < count; i++) {
        error_append(err, "%s%.30s", i == 0 ? "; it has " : ", ", field_name(object, i));
    }
    if (!suggestion.best && count > MOST_LISTED && object->kind == VALUE_RUN) {
        error_append(err, "; 'help fields' lists them");
    }
    suggestion_append(&suggestion, err);
    return NULL;
}

static struct value *read_member(const struct value_member *member, struct error *err)
{
    if (member->secret) {
        run_refuse_secret(member->name, err);
    } else if (!member->value) {
        error_blame(err, FIELD_NOT_YET,
                    "%s has no value at this step; 'trace' shows where it gets one", member->name);
    }
    return member->value ? value_retain(member->value) : NULL;
}

struct value *field_read(const struct value *object, const char *name, struct error *err)
{
    size_t index = 0;
    for (size_t i = 0; i < object->member_count; i++) {
        if (strcmp(object->members[i].name, name) == 0) {
            return read_member(&object->members[i], err);
        }
    }
    if (object->kind == VALUE_DATA && find(data_fields, COUNT_OF(data_fields), name, &index)) {
        if (index == DATA_NAMES) {
            return read_names(object->data, err);
        }
        if (index >= DATA_PRIVATE) {
            return read_rows(object, (enum data_field)index, err);
        }
        const double number = data_number(object->data, (enum data_field)index);
        return known_number(object, data_fields[index], number, err);
    }
    if (object->kind == VALUE_RUN && find(run_fields, COUNT_OF(run_fields), name, &index)) {
        return read_run_field(object, (enum run_field)index, err);
    }
    const struct run_measure *measure = object->kind == VALUE_RUN ? run_measure_find(name) : NULL;
    if (measure) {
        const struct field_info field = {measure->name, measure->help};
        return known_number(object, field, measure->read(object->run), err);
    }
    const struct column *column =
        object->kind == VALUE_TABLE ? table_find(object->table, name) : NULL;
    if (object->kind == VALUE_TABLE && find(table_fields, COUNT_OF(table_fields), name, &index) &&
        (!column || rules_waive())) {
        return value_number((double)object->table->rows);
    }
    if (!column) {
        return refuse_unknown(object, name, err);
    }
    return value_column(object->table, column, err);
}
