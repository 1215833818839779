/* The scene of a script, whose `default` lines are the knobs. A result's experiment is such a
 * script. The picture is the script's last plot, and the verdicts of any claims that it makes. */
#include "base/memory.h"
#include "data/generate.h"
#include "explore/scene.h"
#include "formats/text/script_file.h"
#include "lang/interp/script.h"
#include "lang/session/evaluate.h"
#include "lang/syntax/parser.h"
#include "learn/registry.h"
#include "study/verify/paper_result.h"
#include "study/verify/verdict.h"

#include <stdlib.h>

enum { DRAWS = 4 };

/* Bounds often say nothing until n is far larger than a quick experiment's. */
static const double REACH_OF_N = 10000;

static void write_result(const struct scene *scene, const struct position *position,
                         struct scene_commands *out)
{
    scene_write_command(scene, position, out);
    text_add(&out->body, "plot " SCENE_RESULT "\n");
}

static enum hue hue_of_verdict(const char *verdict)
{
    if (strcmp(verdict, verdict_names[VERDICT_HOLDS]) == 0) {
        return HUE_GREEN;
    }
    return strcmp(verdict, verdict_names[VERDICT_FAILS]) == 0 ? HUE_VERMILION : HUE_ORANGE;
}

/* Returns a cell of a table of verdicts, or NaN if a script has spoilt its column. */
static double number_at(const struct table *table, const char *name, size_t row)
{
    const struct column *column = table_find(table, name);
    return column && column->type == COLUMN_NUMBER ? column->numbers[row] : NAN;
}

/* Returns a cell of a table of verdicts, or "" if a script has spoilt its column. */
static const char *text_at(const struct table *table, const char *name, size_t row)
{
    const struct column *column = table_find(table, name);
    const char *text = column && column->type == COLUMN_TEXT ? column_text(column, row) : NULL;
    return text ? text : "";
}

/* Returns the entry of verdict_names that equals `verdict`, or NULL. */
static const char *lasting_name(const char *verdict)
{
    for (size_t i = 0; i < VERDICT_COUNT; i++) {
        if (strcmp(verdict, verdict_names[i]) == 0) {
            return verdict_names[i];
        }
    }
    return NULL;
}

static void read_verdicts(const struct table *verdicts, struct picture *picture)
{
    for (size_t row = 0; row < verdicts->rows; row++) {
        const char *part = text_at(verdicts, "part", row);
        const char *verdict = text_at(verdicts, "verdict", row);
        const double measured = number_at(verdicts, "measured", row);
        const double bound = number_at(verdicts, "bound", row);
        struct reading *reading =
            picture_add_reading(picture, part, "measured", measured,
                                (struct series_look){STYLE_LINES, .hue = HUE_BLUE});
        if (reading) {
            reading->verdict = lasting_name(verdict);
        }
        picture_add_reading(
            picture, part, "bound", bound,
            (struct series_look){STYLE_LINES, HUE_VERMILION, .shape = 1, .thin = true});
        char *lead = text_format("%s: %s.", part, verdict);
        char *rest = text_format("Measured %s, bound %s. %s", format_number(measured, 3).text,
                                 format_number(bound, 3).text, text_at(verdicts, "reason", row));
        picture_add_caption(picture, hue_of_verdict(verdict), lead, rest);
        free(lead);
        free(rest);
    }
}

static bool read_result(const struct scene *scene, const struct session *session,
                        struct picture *picture, struct error *err)
{
    (void)scene;
    (void)err;
    const struct table *verdicts = session_get(session, SCENE_RESULT)->table;
    read_verdicts(verdicts, picture);
    picture->panels_spare = !verdicts->hints.figure;
    return true;
}

static bool read_script(const struct scene *scene, const struct session *session,
                        struct picture *picture, struct error *err)
{
    const struct value *verdicts = session_get(session, "verdicts");
    if (verdicts && verdicts->kind == VALUE_TABLE) {
        read_verdicts(verdicts->table, picture);
    }
    if (picture->panel_count + picture->caption_count == 0) {
        return error_set(err, "%.200s makes no plot and no claim, so there is nothing to show",
                         scene->subject);
    }
    return true;
}

/* Whether `spec` could have the default `value`. */
static bool suits(const struct option_spec *spec, const struct value *value)
{
    struct error ignored;
    size_t index = 0;
    if (!spec || value->count != 1) {
        return false;
    }
    if (value->kind == VALUE_TEXTS) {
        return spec->type == OPTION_CHOICE &&
               option_check_choice(spec, value->texts[0], &index, &ignored);
    }
    double number = value->numbers[0];
    return (spec->type == OPTION_NUMBER || spec->type == OPTION_COUNT) &&
           option_check_number(spec, &number, &ignored) && number == value->numbers[0];
}

/* A script gives its variable no type. So the variable turns as an option of the same name does, if
 * a generator or a learner has one. Otherwise a whole number above 1 is taken to be a count. */
static struct option_spec guess_spec(const char *name, const struct value *value)
{
    static const struct option_spec SWITCH = {"", .type = OPTION_CHOICE, .choices = option_no_yes};
    if (!(value->kind & VALUE_LIST) || value->count != 1) {
        return (struct option_spec){.type = OPTION_NUMBERS};
    }
    for (size_t i = 0; generators[i]; i++) {
        if (!generators[i]->script && suits(option_find(generators[i]->options, name), value)) {
            return *option_find(generators[i]->options, name);
        }
    }
    for (size_t i = 0; learners[i] && !learners[i]->script; i++) {
        if (suits(option_find(learners[i]->options, name), value)) {
            return *option_find(learners[i]->options, name);
        }
    }
    if (value->kind == VALUE_TEXTS) {
        return suits(&SWITCH, value) ? SWITCH : (struct option_spec){.type = OPTION_TEXT};
    }
    const double number = value->numbers[0];
    if (number > 1 && number == floor(number)) {
        return (struct option_spec){.type = OPTION_COUNT, .min = 1, .max = INFINITY};
    }
    if (number > 0) {
        return (struct option_spec){.max = INFINITY, .ends = ENDS_OPEN_MIN};
    }
    return (struct option_spec){.type = OPTION_NUMBER};
}

/* Adds the knob of a `default` statement that has this `value`. Its comment is the knob's help. */
static void add_default(struct scene *scene, const struct statement *statement,
                        const struct value *value)
{
    struct option_spec spec = guess_spec(statement->name, value);
    const char *rest = span_end(statement->span);
    rest += strspn(rest, " \t");
    spec.help = *rest == '#' ? rest + strspn(rest, "# \t") : "";
    spec.alias = NULL;
    const size_t index = scene_add_knob(scene, statement->name, &spec, true);
    if (index == MOST_KNOBS) {
        return;
    }
    struct knob *knob = &scene->knobs[index];
    struct knob_value *start = &scene->start.values[index];
    struct error ignored;
    knob->unchecked = true;
    if (strcmp(knob->name, "n") == 0 && value->kind == VALUE_NUMBERS) {
        knob->reach = REACH_OF_N;
    }
    if (knob_is_numeric(knob)) {
        start->number = value->numbers[0];
    } else if (spec.type == OPTION_NUMBERS ||
               !knob_set_typed(knob, start, value->texts[0], &ignored)) {
        const struct span source = statement->expression->span;
        start->number = 0;
        snprintf(start->word, sizeof start->word, "%.*s", (int)source.length, source.start);
    }
    start->given = false;
}

/* Makes a knob of `statement` if it is a `default`. Its value is worked out in `scratch`, which
 * holds the earlier defaults. One that needs more than those stands at "auto". */
static void read_statement(struct scene *scene, struct session *scratch,
                           const struct statement *statement)
{
    if (statement->kind != STATEMENT_DEFAULT || strcmp(statement->name, "seed") == 0 ||
        scene_find_knob(scene, statement->name) < MOST_KNOBS) {
        return;
    }
    struct error ignored;
    struct value *value = evaluate(scratch, statement->expression, &ignored);
    session_clear_fault(scratch);
    if (!value) {
        value = value_number(NAN);
    }
    add_default(scene, statement, value);
    session_set(scratch, statement->name, value);
}

static bool read_knobs(struct scene *scene, struct session *session, const char *path,
                       struct error *err)
{
    FILE *stream = script_open(path, err);
    if (!stream) {
        return false;
    }
    struct session *scratch = session_open_inner(session, 0);
    struct stream_input input = stream_input_for(stream, path, path);
    struct parser parser = script_parser(scratch, &input.input);
    enum read_result result = READ_LINE;
    while (result == READ_LINE) {
        struct statement *statement = NULL;
        result = script_read(session, &parser, &statement, err);
        if (result == READ_LINE) {
            read_statement(scene, scratch, statement);
        }
        statement_free(statement);
    }
    parser_reset(&parser);
    session_close_inner(scratch, session);
    fclose(stream);
    return result == READ_END;
}

/* Returns a scene with the knobs of the script at `path`, which messages call `name`. */
static struct scene *open_script(struct session *session, const char *path, const char *name,
                                 struct error *err)
{
    struct scene *scene = xcalloc(1, sizeof *scene);
    scene->plots = 1;
    scene->draws = DRAWS;
    if (!read_knobs(scene, session, path, err)) {
        scene_free(scene);
        return NULL;
    }
    if (scene->knob_count == 0) {
        error_set(err, "%.200s has no knobs; each is a line such as 'default eps = 1'", name);
        scene_free(scene);
        return NULL;
    }
    return scene;
}

struct scene *scene_of_result(struct session *session, const struct paper_result *result,
                              struct error *err)
{
    if (!result->has_experiment || !result->options[0]) {
        error_set(err, "%s has no experiment with options to turn; 'help %s' explains the result",
                  result->name, result->name);
        return NULL;
    }
    struct scene *scene = open_script(session, result->path, result->name, err);
    if (!scene) {
        return NULL;
    }
    scene->write = write_result;
    scene->read = read_result;
    scene->subject = xstrdup(result->name);
    scene->title = text_format("explore %s: %s", result->name, result->summary);
    scene->command = text_format(SCENE_RESULT " = verify %s", result->name);
    text_printf(&scene->explanation,
                "%s\n\nEach chart follows one part of this claim as the chosen knob turns. A part "
                "holds if its measurement, with a 95%% interval, is under the bound, and "
                "fails if all of that is above. It is vacuous if a hypothesis is not met or the "
                "bound says nothing, and otherwise undecided. The words over a chart are the "
                "verdicts at those values of the knob.",
                result->claim);
    return scene;
}

struct scene *scene_of_script(struct session *session, const char *path, struct error *err)
{
    struct scene *scene = open_script(session, path, path, err);
    if (!scene) {
        return NULL;
    }
    struct text quoted = {0};
    value_write_quoted(path, &quoted);
    scene->write = scene_write_command;
    scene->read = read_script;
    scene->subject = text_take(&quoted);
    scene->title = text_format("explore %s", strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
    scene->command = text_format("source %s", scene->subject);
    text_add(&scene->explanation,
             "The knobs are the script's 'default' lines, and the picture is its last plot. At "
             "each turn the whole script runs again from the same seed, on a copy of your "
             "variables. It prints nothing and writes no file.\n\n"
             "The grey lines that appear while you rest are the same plot from other seeds. If "
             "the script makes claims, a chart follows each measurement and its bound.");
    return scene;
}
